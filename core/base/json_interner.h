#pragma once

#include <vector>

#include "core/base/json.h"

namespace arcsim {

// Saves memory by making values share the parts that are equal, such as the conditions of thousands
// of pods. It remembers only recent parts, so it takes a fixed amount of room. What it remembers
// decides how much is shared, and never what a value holds.
class JsonInterner {
 public:
  // Gives a sealed value that is equal to `value`. Whatever that shares with `earlier`, which is
  // an earlier version of it or null, is taken to be interned already.
  Json Intern(Json value, const Json& earlier);

 private:
  using Slot = JsonEntries::Slot;

  Json InternSealed(const Json& value, const Json& earlier);
  Json InternItems(const Json& list, const Json& earlier);
  Json InternEntries(const Json& object, const Json& earlier);
  Slot InternEntry(const Slot& entry, const Json& earlier);
  // The remembered value with the very same parts. If there is none, `value` is remembered.
  const Json& Remember(const Json& value, std::size_t hash);

  // Both are indexed by a hash, and a newcomer takes the place of what was there.
  std::vector<Json> values_;
  std::vector<Slot> entries_;
};

}  // namespace arcsim
