#include "fakes/cluster/scheduler/preemption.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "fakes/cluster/controllers/disruption_budgets.h"

namespace arcsim::cluster {
namespace {

struct NodeVictims {
  std::vector<Pod> pods;
  int budget_violations = 0;
};

// A pod that has not started counts as the youngest.
Time StartOf(const Pod& pod) {
  return Has(pod.status(), "startTime") ? TimeOf(At(pod.status(), "startTime")) : Time::max();
}

std::pair<std::int64_t, Time> ImportanceRank(const Pod& pod) {
  return {-pod.priority(), StartOf(pod)};
}

// Takes all of `lower_priority` off the node and, if the pod then fits, puts back as many as it
// can: first those that a disruption budget protects, and the more important before the less.
Result<NodeVictims> ChooseVictims(NodeFilter filter, NodeInfo node_info,
                                  std::vector<const Reservation*> lower_priority,
                                  const kube::Informer& budgets) {
  for (const Reservation* other : lower_priority)
    filter.RemovePod(node_info, other->pod, other->requests);
  if (const FitFailure failure = filter.Check(node_info); !failure.reasons.empty()) {
    return Status::Error(failure.reasons.front());
  }
  std::ranges::stable_sort(lower_priority, {},
                           [](const auto* other) { return ImportanceRank(other->pod); });
  DisruptionAllowance allowance(budgets);
  std::vector<std::pair<const Reservation*, bool>> candidates;
  candidates.reserve(lower_priority.size());
  for (const Reservation* other : lower_priority)
    candidates.emplace_back(other, !allowance.Spend(other->pod));
  std::ranges::stable_partition(candidates, [](const auto& entry) { return entry.second; });

  NodeVictims victims;
  for (const auto& [other, is_protected] : candidates) {
    filter.AddPod(node_info, other->pod, other->requests);
    if (filter.Fits(node_info)) continue;
    filter.RemovePod(node_info, other->pod, other->requests);
    victims.pods.push_back(other->pod);
    if (is_protected) ++victims.budget_violations;
  }
  std::ranges::stable_sort(victims.pods, {}, ImportanceRank);
  return victims;
}

// Less is better: budgets broken, then the highest priority, then the number and priorities of all,
// then how long the most important has been running.
auto PreemptionCost(const NodeVictims& victims) {
  constexpr std::int64_t kMakesPositive =
      std::int64_t{std::numeric_limits<std::int32_t>::max()} + 1;
  std::int64_t priorities = 0;
  for (const Pod& pod : victims.pods) priorities += pod.priority() + kMakesPositive;
  const Pod& first = victims.pods.front();
  return std::tuple(victims.budget_violations, first.priority(), priorities, victims.pods.size(),
                    -StartOf(first).time_since_epoch());
}

}  // namespace

Preemption Preemption::Plan(const PodInfo& pod_info, const SchedulerCache& cache,
                            const kube::Informer& budgets) {
  std::map<std::string, std::vector<const Reservation*>> lower_priority;
  for (const auto& [uid, other] : cache.placed) {
    if (other.pod.priority() < pod_info.pod.priority())
      lower_priority[other.node].push_back(&other);
  }
  const NodeFilter filter(pod_info, cache);
  Preemption plan;
  std::optional<NodeVictims> cheapest;
  for (const auto& [name, node_info] : cache.nodes) {
    if (!filter.Check(node_info).fits_when_empty) {
      ++plan.obstacles["Preemption is not helpful for scheduling"];
      continue;
    }
    if (!lower_priority.contains(name)) {
      ++plan.obstacles["No preemption victims found for incoming pod"];
      continue;
    }
    const Result<NodeVictims> victims =
        ChooseVictims(filter, node_info, lower_priority.at(name), budgets);
    if (!victims.ok()) {
      ++plan.obstacles[victims.status().message()];
    } else if (!cheapest || PreemptionCost(*victims) < PreemptionCost(*cheapest)) {
      cheapest = *victims;
      plan.node = name;
      plan.victims = victims->pods;
    }
  }
  return plan;
}

}  // namespace arcsim::cluster
