#pragma once

#include <optional>
#include <string>

#include "reports/shard.h"
#include "sim/commands/common/command.h"

namespace arcsim::cli {

// The flag --shard, of the commands whose work can be spread over machines.
struct ShardFlag {
  Option AsOption();
  // Nothing without the flag. `work` is all that the shards of one command must agree in, beside
  // arcsim's version and the content of `inputs`. Throws InputError.
  std::optional<reports::Shard> Read(const std::string& command, const Json& work,
                                     const Strings& inputs) const;

  std::string text;
};

}  // namespace arcsim::cli
