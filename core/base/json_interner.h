#pragma once

#include <utility>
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

  template <class Part>
  struct Place {
    // Most parts, such as uids, come only once. So one that has been reused since the last such
    // offer keeps its place.
    void Offer(const Part& newcomer) {
      if (!std::exchange(reused, false)) part = newcomer;
    }

    Part part;
    bool reused = false;
  };

  Json InternSealed(const Json& value, const Json& earlier);
  Json InternItems(const Json& list, const Json& earlier);
  Json InternEntries(const Json& object, const Json& earlier);
  Slot InternEntry(const Slot& entry, const Json& earlier);
  // The remembered value with the very same parts. If there is none, it gives `value`.
  Json Remember(Json value, std::size_t hash);

  // Both are indexed by a hash.
  std::vector<Place<Json>> values_;
  std::vector<Place<Slot>> entries_;
};

}  // namespace arcsim
