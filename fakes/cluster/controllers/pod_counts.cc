#include "fakes/cluster/controllers/pod_counts.h"

#include <algorithm>

namespace arcsim::cluster {

void PodCounts::Add(const Pod& pod, const Json& labels, std::int64_t weight) {
  if (!pod.IsActive()) return;
  active += weight;
  const auto is_set = [&](const auto& label) {
    return At(pod.labels(), label.first) == label.second;
  };
  if (std::ranges::all_of(AsEntries(labels), is_set)) fully_labelled += weight;
  if (!pod.IsReady()) return;
  const Time since = TimeOf(At(FindCondition(pod.status(), "Ready"), "lastTransitionTime"));
  ready[since] += weight;
  if (ready[since] == 0) ready.erase(since);
}

std::int64_t PodCounts::ReadyBy(Time time) const {
  std::int64_t count = 0;
  for (const auto& [since, pods] : ready) count += since <= time ? pods : 0;
  return count;
}

}  // namespace arcsim::cluster
