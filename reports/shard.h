#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// One machine's part of a command's work, which is a list of scenarios or runs.
struct Shard {
  // Reads K/N. Throws InputError.
  static Shard Parse(const std::string& text);
  static Shard FromJson(const Json& json);

  // Whether the item at this position of the whole list, from 0, is in this part.
  bool Has(std::size_t position) const;
  // Its positions in a list of this size.
  std::vector<std::size_t> PositionsIn(std::size_t size) const;
  // As "2/3".
  std::string ToString() const;
  Json ToJson() const;

  std::size_t index = 1;  // From 1.
  std::size_t count = 1;
  // "run", "bench" or "explore".
  std::string command;
  // For `run`, how many scenarios there are in all.
  std::size_t total = 0;
  // A hash of arcsim's version and of the whole list. Shards can be merged only if theirs agree.
  std::string work;
};

}  // namespace arcsim::reports
