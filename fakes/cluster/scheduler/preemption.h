#pragma once

#include <map>
#include <string>
#include <vector>

#include "fakes/cluster/scheduler/node_filter.h"

namespace arcsim::cluster {

// The pods of lower priority that must go so that a pod fits somewhere.
struct Preemption {
  // For a pod that fits nowhere now. `budgets` are the PodDisruptionBudgets.
  static Preemption Plan(const PodInfo& pod_info, const SchedulerCache& cache,
                         const kube::Informer& budgets);

  // It is empty if preemption would not help.
  std::string node;
  // The most important first.
  std::vector<Pod> victims;
  // Why it would not, and on how many nodes.
  std::map<std::string, int> obstacles;
};

}  // namespace arcsim::cluster
