#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "sim/findings/snapshot.h"

namespace arcsim::sim {

// Since when each of some things has been as it is. In a burst there are thousands, of which none
// is old enough to be a finding, so the old ones are found without looking at the others.
template <class Key>
class AgeIndex {
 public:
  // A key that is there keeps its time.
  void Add(const Key& key, Time since) {
    const auto [place, is_new] = places_.try_emplace(key);
    if (is_new) place->second = by_age_.emplace_hint(by_age_.end(), since, &place->first);
  }

  void Remove(const Key& key) {
    const auto place = places_.find(key);
    if (place == places_.end()) return;
    by_age_.erase(place->second);
    places_.erase(place);
  }

  bool Contains(const Key& key) const { return places_.contains(key); }

  // Those for which `age` has passed, in the order of their keys.
  std::vector<std::pair<Key, Time>> OlderThan(Duration age, const Snapshot& snapshot) const {
    std::vector<std::pair<Key, Time>> old;
    for (const auto& [since, key] : by_age_) {
      if (!snapshot.HasPassed(age, since)) break;
      old.emplace_back(*key, since);
    }
    std::ranges::sort(old);
    return old;
  }

 private:
  using ByAge = std::multimap<Time, const Key*>;

  ByAge by_age_;
  std::map<Key, typename ByAge::iterator> places_;
};

}  // namespace arcsim::sim
