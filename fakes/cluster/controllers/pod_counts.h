#pragma once

#include <cstdint>
#include <map>

#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// What the status of a ReplicaSet says of its active pods.
struct PodCounts {
  // A `weight` of -1 takes back a pod that was added. `labels` are those of the set's template.
  void Add(const Pod& pod, const Json& labels, std::int64_t weight = 1);
  // Those that have been ready since this time or longer.
  std::int64_t ReadyBy(Time time) const;

  std::int64_t active = 0;
  std::int64_t fully_labelled = 0;
  // How many of the ready ones became so at each time.
  std::map<Time, std::int64_t> ready;
};

}  // namespace arcsim::cluster
