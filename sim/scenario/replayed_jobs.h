#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "reports/recorded_waits.h"
#include "sim/history/state.h"
#include "sim/workload/job_history.h"

namespace arcsim::sim {

// What their histories recorded of the jobs that a run has replayed so far, by the jobs' ids.
using ReplayedJobs = std::map<std::int64_t, PastJob>;

// Collects pairs of a recorded and a simulated wait.
class WaitComparison {
 public:
  void Add(Duration recorded, Duration simulated);
  // Adds the job if its wait was recorded. One that has not started counts with its wait so far,
  // but only once that is longer than the recorded one, since until then it shows nothing.
  void Add(const ReplayedJobs& replayed, const event::Job& job, Time now);

  // Nothing if no job was added.
  std::optional<reports::RecordedWaits> Summary() const;

 private:
  std::vector<Duration> recorded_;
  std::vector<Duration> simulated_;
};

// The same for all the jobs of a run.
std::optional<reports::RecordedWaits> CompareWaits(const ReplayedJobs& replayed, const State& state,
                                                   Time now);

}  // namespace arcsim::sim
