#pragma once

#include <cstddef>

namespace arcsim {

// A sorted copy of a hash map's contents, which is kept only while someone reads it. Most large
// maps change all the time and are seldom read in order, and sorting names with long common
// prefixes is slow.
template <class Map>
class SortedOnDemand {
 public:
  // `fill` is given an empty map, if the copy has to be made. The result is valid until the next
  // change.
  template <class Fill>
  const Map& Read(const Fill& fill) {
    if (!kept_) fill(map_);
    kept_ = true;
    unread_changes_ = 0;
    return map_;
  }

  // The copy, for the caller to make each change in it too, or null if there is none. It is dropped
  // once keeping it has cost about as much as making it again would.
  Map* ForChange() {
    if (kept_ && ++unread_changes_ > map_.size() + kSpareChanges) {
      map_.clear();
      kept_ = false;
    }
    return kept_ ? &map_ : nullptr;
  }

 private:
  static constexpr std::size_t kSpareChanges = 16;

  Map map_;
  bool kept_ = false;
  std::size_t unread_changes_ = 0;
};

}  // namespace arcsim
