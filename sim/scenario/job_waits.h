#pragma once

#include <map>
#include <vector>

#include "core/runtime/events.h"

namespace arcsim::sim {

// The waits of a changing set of jobs. A job that has not started counts with its wait so far or,
// if it ended without starting, with its wait until then.
class JobWaits {
 public:
  // Puts the job in the set, or takes it out.
  void Update(const event::Job& job, bool included);

  bool empty() const { return members_.empty(); }
  // `p50`, `p95`, `p99` and `max`, in seconds. The set must not be empty.
  Json Percentiles(Time now) const;

 private:
  struct Member {
    bool waiting = false;
    // Its wait or, if it is waiting, what must be added to the time since the epoch to give that.
    Duration value{};
  };

  Duration AtRank(std::size_t rank, Duration now) const;

  std::map<std::int64_t, Member> members_;
  // The members' values, sorted.
  std::vector<Duration> ended_;
  std::vector<Duration> waiting_;
};

}  // namespace arcsim::sim
