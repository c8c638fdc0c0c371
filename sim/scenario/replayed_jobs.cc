#include "sim/scenario/replayed_jobs.h"

#include <algorithm>

#include "sim/history/latency.h"

namespace arcsim::sim {

void WaitComparison::Add(Duration recorded, Duration simulated) {
  recorded_.push_back(recorded);
  simulated_.push_back(simulated);
}

void WaitComparison::Add(const ReplayedJobs& replayed, const event::Job& job, Time now) {
  const auto past = replayed.find(job.id);
  if (past == replayed.end() || !past->second.wait) return;
  const Duration waited = job.started.value_or(job.completed.value_or(now)) - job.queued;
  if (job.started || waited > *past->second.wait) Add(*past->second.wait, waited);
}

std::optional<reports::RecordedWaits> WaitComparison::Summary() const {
  if (recorded_.empty()) return std::nullopt;
  const auto percentiles = [](std::vector<Duration> waits) {
    std::ranges::sort(waits);
    return reports::RecordedWaits::Percentiles{ToSeconds(waits[PercentileRank(50, waits.size())]),
                                               ToSeconds(waits[PercentileRank(95, waits.size())])};
  };
  return reports::RecordedWaits{recorded_.size(), percentiles(recorded_), percentiles(simulated_)};
}

std::optional<reports::RecordedWaits> CompareWaits(const ReplayedJobs& replayed, const State& state,
                                                   Time now) {
  WaitComparison comparison;
  for (const auto& [id, past] : replayed) comparison.Add(replayed, state.jobs().at(id), now);
  return comparison.Summary();
}

}  // namespace arcsim::sim
