#include "fakes/cluster/controllers/node_lifecycle.h"

#include <algorithm>

#include <fmt/format.h>

#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::cluster {
namespace {

constexpr Duration kNodeMonitorGracePeriod = 50s;
constexpr Duration kMissingNodeQuarantine = 40s;

bool HasTaint(const kube::Object& node, std::string_view field, std::string_view value) {
  return !FindItem(At(node.spec(), "taints"), field, value).is_null();
}

bool IsGoneTaintedOrNotReady(const std::optional<kube::Object>& node) {
  return !node || HasTaint(*node, "effect", "NoExecute") ||
         !ConditionHolds(node->status(), "Ready");
}

// How long a pod may stay on a node, or nothing if for ever.
std::optional<Duration> TolerationPeriod(const Pod& pod, const kube::Object& node) {
  std::optional<Duration> shortest;
  for (const Json& taint : Items(node.spec(), "taints")) {
    if (Text(taint, "effect") != "NoExecute") continue;
    const Json& toleration = FindToleration(pod, taint);
    if (toleration.is_null()) return Duration();
    if (!Has(toleration, "tolerationSeconds")) continue;
    shortest = std::min(shortest.value_or(Duration::max()),
                        SecondsOf(At(toleration, "tolerationSeconds")));
  }
  return shortest;
}

}  // namespace

NodeLifecycleController::NodeLifecycleController(ControlPlane& plane,
                                                 const kube::Informer::Index& pods_by_node)
    : clock_(plane.clock()),
      nodes_(plane.caches().Of(kube::kNodes)),
      pods_(plane.caches().Of(kube::kPods)),
      node_controller_(plane.ClientForController("node-controller")),
      evictor_(plane.ClientFor({"system:serviceaccount:kube-system:node-controller",
                                "kube-controller-manager", "taint-eviction-controller"})),
      collector_(plane.ClientForController("pod-garbage-collector")),
      silent_nodes_(plane, std::bind_front(&NodeLifecycleController::MarkUnreachable, this)),
      nodes_to_taint_(plane, std::bind_front(&NodeLifecycleController::TaintUnreachable, this)),
      pods_to_check_(plane, std::bind_front(&NodeLifecycleController::ReconcilePod, this)) {
  nodes_.OnChange([this, &pods_by_node](const kube::Change& change) {
    if (!change.after) unreachable_.erase(change.before->key());
    for (const kube::Key& key : unreachable_) nodes_to_taint_.Add(key);
    if (!IsGoneTaintedOrNotReady(change.before) && !IsGoneTaintedOrNotReady(change.after)) return;
    for (const auto& [key, pod] : pods_by_node.Find(change.latest().name()))
      pods_to_check_.Add(key);
  });
  pods_.OnChange([this](const kube::Change& change) {
    const std::string& node = Text(change.latest().spec(), "nodeName");
    if (!change.after) {
      if (!evictable_since_.empty()) evictable_since_.erase(change.before->key());
    } else if (!node.empty() && IsGoneTaintedOrNotReady(nodes_.Get({.name = node}))) {
      pods_to_check_.Add(change.after->key());
    }
  });
}

void NodeLifecycleController::OnHeartbeatsStopped(const std::string& node) {
  silent_nodes_.AddAfter({.name = node}, kNodeMonitorGracePeriod);
}

Task<Result<kube::Next>> NodeLifecycleController::MarkUnreachable(kube::Key key) {
  const std::optional<kube::Object> node = nodes_.Get(key);
  if (!node) co_return kube::Next::Done();
  Json conditions = At(node->status(), "conditions");
  for (const Json& condition : Items(node->status(), "conditions")) {
    SetCondition(conditions,
                 {Text(condition, "type"), "Unknown", "NodeStatusUnknown",
                  "Kubelet stopped posting node status."},
                 clock_.Now());
  }
  ARCSIM_CO_ASSIGN(const kube::Object marked,
                   co_await node_controller_.PatchStatusIfUnchanged(kube::kNodes, *node,
                                                                    {{"conditions", conditions}}));
  unreachable_.insert(key);
  for (const kube::Key& node_key : unreachable_) nodes_to_taint_.Add(node_key);
  node_controller_.RecordNormal(
      marked, {"NodeNotReady", fmt::format("Node {} status is now: NodeNotReady", key.name)});
  co_return kube::Next::Done();
}

// If no node at all is ready, the fault is more likely the control plane's, so nothing is evicted.
Task<Result<kube::Next>> NodeLifecycleController::TaintUnreachable(kube::Key key) {
  constexpr std::string_view kUnreachable = "node.kubernetes.io/unreachable";
  const std::optional<kube::Object> node = nodes_.Get(key);
  if (!node || ConditionHolds(node->status(), "Ready")) co_return kube::Next::Done();
  const bool evicts = std::ranges::any_of(nodes_.objects(), [](const auto& other) {
    return ConditionHolds(other.second.status(), "Ready");
  });
  Json::array_t taints = Items(node->spec(), "taints");
  for (const std::string_view effect : {"NoSchedule", "NoExecute"}) {
    const auto is_ours = [&](const Json& taint) {
      return Text(taint, "key") == kUnreachable && Text(taint, "effect") == effect;
    };
    if (effect == "NoExecute" && !evicts) {
      std::erase_if(taints, is_ours);
    } else if (std::ranges::none_of(taints, is_ours)) {
      taints.push_back(
          {{"key", kUnreachable}, {"effect", effect}, {"timeAdded", FormatTime(clock_.Now())}});
    }
  }
  if (taints == Items(node->spec(), "taints")) co_return kube::Next::Done();
  ARCSIM_CO_TRY(co_await node_controller_.PatchIfUnchanged(kube::kNodes, *node,
                                                           {{"spec", {{"taints", taints}}}}));
  co_return kube::Next::Done();
}

Task<Result<kube::Next>> NodeLifecycleController::ReconcilePod(kube::Key key) {
  const std::optional<kube::Object> found = pods_.Get(key);
  if (!found || Pod(*found).node().empty()) co_return kube::Next::Done();
  const Pod pod(*found);
  const std::optional<kube::Object> node = nodes_.Get({.name = pod.node()});

  if (node && !ConditionHolds(node->status(), "Ready")) {
    if (pod.IsReady()) {
      Json conditions = At(pod.status(), "conditions");
      SetCondition(conditions, {"Ready", "False"}, clock_.Now());
      ARCSIM_CO_TRY(
          co_await node_controller_.ReportStatus(kube::kPods, pod, {{"conditions", conditions}}));
      node_controller_.RecordWarning(pod, {"NodeNotReady", "Node is not ready"});
      co_return kube::Next::Done();
    }
    if (pod.IsBeingDeleted() && HasTaint(*node, "key", "node.kubernetes.io/out-of-service")) {
      ARCSIM_CO_TRY(co_await Disrupt(collector_, pod, {}, true));
      co_return kube::Next::Done();
    }
  }

  const std::optional<Duration> eviction_delay =
      node ? TolerationPeriod(pod, *node) : kMissingNodeQuarantine;
  if (!eviction_delay || (node && pod.IsBeingDeleted())) {
    evictable_since_.erase(key);
    co_return kube::Next::Done();
  }
  const Time due = evictable_since_.try_emplace(key, clock_.Now()).first->second + *eviction_delay;
  if (clock_.Now() < due) co_return kube::Next::After(due - clock_.Now());
  if (node) {
    evictor_.RecordNormal(pod,
                          {"TaintManagerEviction", "Marking for deletion Pod " + key.ToString()});
    const Condition cause{"DisruptionTarget", "True", "DeletionByTaintManager",
                          "Taint manager: deleting due to NoExecute taint"};
    ARCSIM_CO_TRY(co_await Disrupt(evictor_, pod, cause, false));
  } else {
    const Condition cause{"DisruptionTarget", "True", "DeletionByPodGC",
                          "PodGC: node no longer exists"};
    ARCSIM_CO_TRY(co_await Disrupt(collector_, pod, cause, true));
  }
  co_return kube::Next::Done();
}

// By force, the pod is failed and removed, since no kubelet will do either.
Task<Status> NodeLifecycleController::Disrupt(const ComponentClient& client, const Pod& pod,
                                              const Condition& cause, bool by_force) {
  if (!pod.IsFinished()) {
    Json status = {{"conditions", At(pod.status(), "conditions")}};
    if (!cause.type.empty()) SetCondition(status["conditions"], cause, clock_.Now());
    if (by_force) status["phase"] = "Failed";
    ARCSIM_CO_TRY(co_await client.ReportStatus(kube::kPods, pod, std::move(status)));
  }
  Json options;
  if (by_force) options["gracePeriodSeconds"] = 0;
  co_return co_await client.Delete(kube::kPods, pod, std::move(options));
}

}  // namespace arcsim::cluster
