#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/time.h"

namespace arcsim::sim {

// How many there were of something, such as nodes or idle runners, through a run.
class Gauge {
 public:
  void Add(Time now, std::int64_t more) {
    if (more == 0) return;
    const std::int64_t count = changes_.empty() ? 0 : changes_.back().count;
    changes_.push_back({now, count + more, SecondsUntil(now)});
  }

  // Two that both existed for an hour make two hours.
  double Hours(Time from, Time to) const {
    return from < to ? (SecondsUntil(to) - SecondsUntil(from)) / ToSeconds(1h) : 0;
  }

 private:
  struct Change {
    Time time;
    std::int64_t count = 0;
    double seconds_before = 0;
  };

  double SecondsUntil(Time time) const {
    const auto later = std::ranges::upper_bound(changes_, time, {}, &Change::time);
    if (later == changes_.begin()) return 0;
    const Change& last = *std::prev(later);
    return last.seconds_before + static_cast<double>(last.count) * ToSeconds(time - last.time);
  }

  std::vector<Change> changes_;
};

}  // namespace arcsim::sim
