#include "fakes/cluster/scheduler/consolidation.h"

#include <algorithm>
#include <array>

#include "fakes/cluster/controllers/disruption_budgets.h"

namespace arcsim::cluster {
namespace {

constexpr std::string_view kDoNotDisrupt = "karpenter.sh/do-not-disrupt";

bool MayBeEvictedToConsolidate(const Pod& pod) {
  const std::string& safe = pod.annotation("cluster-autoscaler.kubernetes.io/safe-to-evict");
  if (safe == "false" || pod.annotation(kDoNotDisrupt) == "true") return false;
  return safe == "true" || !pod.controller().is_null();
}

}  // namespace

bool IsUnderused(const NodeInfo& node_info) {
  return std::ranges::all_of(std::array{"cpu", "memory"}, [&](const char* name) {
    const std::int64_t limit = AmountOf(node_info.allocatable(), name);
    return limit == 0 || 2 * AmountOf(node_info.used(), name) < limit;
  });
}

bool IsProtectedNode(const kube::Object& node) {
  return node.annotation(kDoNotDisrupt) == "true" ||
         node.annotation("cluster-autoscaler.kubernetes.io/scale-down-disabled") == "true";
}

bool CanConsolidate(const Scheduler& scheduler, const kube::Object& node,
                    const kube::Informer& budgets) {
  DisruptionAllowance allowance(budgets);
  std::vector<Pod> moved;
  for (const auto& [uid, reservation] : scheduler.cache().placed) {
    if (reservation.node != node.name() || reservation.pod.IsBeingDeleted()) continue;
    if (!MayBeEvictedToConsolidate(reservation.pod) || !allowance.Spend(reservation.pod))
      return false;
    moved.push_back(reservation.pod);
  }
  SchedulerCache without = scheduler.cache();
  without.nodes.erase(node.name());
  for (const Pod& pod : moved) {
    // The pod that replaces it gets new ephemeral volumes, so its claims do not hold it here.
    const PodInfo pod_info(pod);
    const NodeFilter filter(pod_info, without);
    const auto home = std::ranges::find_if(
        without.nodes, [&](const auto& entry) { return filter.Fits(entry.second); });
    if (home == without.nodes.end()) return false;
    home->second.Take(pod_info.requests);
    without.placed.at(kube::SharedUid(pod)).node = home->first;
  }
  return true;
}

}  // namespace arcsim::cluster
