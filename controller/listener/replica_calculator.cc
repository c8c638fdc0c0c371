#include "controller/listener/replica_calculator.h"

#include <algorithm>
#include <limits>

namespace arcsim::listener {

Decision ReplicaCalculator::Next(const PollResult& poll) {
  Decision next;
  next.assigned_jobs = poll.assigned_jobs.value_or(from_last_statistics_ ? last_.assigned_jobs : 0);
  next.replicas = std::min(limits_.min + next.assigned_jobs, limits_.max);

  bool idle = false;
  if (from_last_statistics_) {
    idle = poll.started == 0 && poll.completed == 0 && next.replicas == last_.replicas;
  } else if (next.assigned_jobs == 0 && poll.completed == 0) {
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
