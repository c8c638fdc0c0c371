#include "controller/listener/target.h"

#include <algorithm>
#include <limits>

namespace arcsim::listener {

Decision Target::Next(const Batch& batch) {
  Decision next;
  next.assigned_jobs =
      batch.assigned_jobs.value_or(from_last_statistics_ ? last_.assigned_jobs : 0);
  next.replicas = std::min(limits_.min + next.assigned_jobs, limits_.max);

  bool quiet = false;
  if (from_last_statistics_) {
    quiet = batch.started == 0 && batch.completed == 0 && next.replicas == last_.replicas;
  } else if (next.assigned_jobs == 0 && batch.completed == 0) {
    // These releases cannot tell "no jobs" from "no news", so they keep what they had.
    quiet = true;
    next.replicas = std::max(next.replicas, last_.replicas);
  }

  patches_ = patches_ == std::numeric_limits<std::int32_t>::max() ? 1 : patches_ + 1;
  next.patch_id = quiet && next.replicas == limits_.min ? 0 : patches_;
  return last_ = next;
}

}  // namespace arcsim::listener
