#pragma once

#include <vector>

#include "core/base/json.h"

namespace arcsim {

// Frees values that have long been out of use, and so out of the processor's caches. A destructor
// would wait for memory at each level of each value. This frees one level at each call, and asks
// for the next level's memory, which arrives while the caller does other work.
class JsonDisposer {
 public:
  // `value` may be null. Its other owners, and those of its parts, keep what they hold.
  void Add(SharedJson value);

 private:
  using Slot = JsonEntries::Slot;
  // What is to be freed in one call.
  struct Level {
    SharedJson root;
    std::vector<Json> values;
    std::vector<Slot> entries;
  };

  void Queue(Json value);

  Level fetched_;
  Level next_;
};

}  // namespace arcsim
