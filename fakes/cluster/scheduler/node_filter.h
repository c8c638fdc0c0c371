#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/kube/key_index.h"
#include "fakes/cluster/scheduler/pod_rules.h"

namespace arcsim::cluster {

// The room that a pod has, or has been promised, on a node.
struct Reservation {
  Pod pod;
  std::string node;
  Amounts requests;
};

// What the scheduler knows of the cluster.
struct SchedulerCache {
  const kube::Informer& namespaces;
  std::map<std::string, NodeInfo> nodes;
  // These two are by the pod's UID. A nominated pod is waiting for those that it preempted to go.
  std::map<SharedText, Reservation> placed;
  std::map<std::string, Reservation> nominated;
  // Until some pod has had such rules, a node can be judged by itself.
  bool has_pod_rules = false;
};

// Judges nodes for one pod, by every rule.
class NodeFilter {
 public:
  // Both outlive it, and do not change meanwhile.
  NodeFilter(const PodInfo& pod_info, const SchedulerCache& cache);

  FitFailure Check(const NodeInfo& node_info) const;
  bool Fits(const NodeInfo& node_info) const { return Check(node_info).reasons.empty(); }

  // These simulate a change, for preemption and autoscaling. They change only this filter and the
  // caller's copy of a node.
  void AddNode(const NodeInfo& node_info);
  void AddPod(NodeInfo& node_info, const Pod& pod, const Amounts& requests);
  void RemovePod(NodeInfo& node_info, const Pod& pod, const Amounts& requests);

 private:
  const PodInfo& pod_info_;
  std::optional<PodRules> rules_;
  // By node: what is kept for nominated pods that matter at least as much as this one.
  std::map<std::string, Amounts> promised_;
};

}  // namespace arcsim::cluster
