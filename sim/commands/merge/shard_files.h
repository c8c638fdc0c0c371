#pragma once

#include <string>
#include <vector>

#include "reports/shard.h"

namespace arcsim::merge {

// What one shard's --json wrote.
struct ShardFile {
  std::string path;
  reports::Shard shard;
  Json json;
};

// In the order of their shards. Throws InputError unless they are each shard of one command, once.
std::vector<ShardFile> ReadShards(const Strings& paths);

}  // namespace arcsim::merge
