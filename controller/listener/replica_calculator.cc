#include "controller/listener/replica_calculator.h"

#include <algorithm>
#include <limits>

namespace arcsim::listener {

std::optional<Decision> ReplicaCalculator::Next(const PollResult& poll) {
  const bool from_last_statistics = traits_.scales_from_last_statistics;
  Decision next;
  next.assigned_jobs = poll.assigned_jobs.value_or(from_last_statistics ? last_.assigned_jobs : 0);
  next.replicas = std::min(limits_.min + next.assigned_jobs, limits_.max);
  const bool unchanged = poll.completed == 0 && next.replicas == last_.replicas;
  const bool empty = poll.completed == 0 && next.assigned_jobs == 0;

  bool idle = false;
  if (!traits_.patches_after_every_poll) {
    if (!poll.assigned_jobs || unchanged) return std::nullopt;
  } else if (from_last_statistics) {
    idle = unchanged && poll.started == 0;
  } else if (empty && traits_.empty_poll_means_no_jobs) {
    // The patch ids start again from 0.
    patches_ = -1;
  } else if (empty) {
    // These releases cannot tell zero assigned jobs from an empty poll, so they keep their last
    // target.
    idle = true;
    next.replicas = std::max(next.replicas, last_.replicas);
  }

  patches_ = patches_ == std::numeric_limits<std::int32_t>::max() ? 1 : patches_ + 1;
  next.patch_id = idle && next.replicas == limits_.min ? 0 : patches_;
  return last_ = next;
}

}  // namespace arcsim::listener
