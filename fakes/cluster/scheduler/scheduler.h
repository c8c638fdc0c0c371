#pragma once

#include <functional>
#include <map>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::cluster {

// Binds each pod to the emptiest node that it fits. Pods that fit nowhere wait, grouped by
// PodInfo::EquivalenceKey. When a node gains free resources, the scheduler checks it once for each
// group and not once for each pod.
class Scheduler {
 public:
  // Equivalent pods that fit nowhere.
  struct Backlog {
    PodInfo pod_info;
    std::string explanation;
    // By order of arrival.
    std::map<std::uint64_t, Pod> pods;
  };

  Scheduler(ControlPlane& plane, Delay delay);

  const std::map<std::string, Backlog>& backlogs() const { return backlogs_; }
  // The handlers are told of a pod that fits nowhere, and of a node that has gained or lost a pod.
  void OnUnschedulable(std::function<void()> handler) { on_unschedulable_ = std::move(handler); }
  void OnNodeUsageChange(std::function<void(const NodeInfo&)> handler) {
    on_node_usage_ = std::move(handler);
  }

 private:
  struct Claim {
    std::string node;
    Amounts requests;
  };
  struct Waiting {
    std::string equivalence_key;
    std::uint64_t arrival = 0;
  };

  void ObservePod(const kube::Change& change);
  void ObserveNode(const kube::Change& change);
  void Place(const Pod& pod);
  NodeInfo* FindNode(const PodInfo& pod_info);
  void ScheduleWaitingPodsOn(NodeInfo& node_info);
  void Assign(const Pod& pod, const std::string& node, Amounts requests);
  void Take(const std::string& uid, Claim claim);
  void Release(const std::string& uid);
  void StopWaiting(const std::string& uid);
  std::string Explain(const PodInfo& pod_info) const;
  void ExplainAgain();

  Task<> Bind(Pod pod, std::string node);
  Task<> ReportUnschedulable(kube::Key key);

  Clock& clock_;
  kube::Informer& pods_;
  ComponentClient client_;
  Delay delay_;
  Random random_;
  std::function<void()> on_unschedulable_;
  std::function<void(const NodeInfo&)> on_node_usage_;

  std::map<std::string, NodeInfo> node_infos_;
  // What is taken on nodes that do not exist.
  std::map<std::string, Amounts> used_on_missing_nodes_;
  // The node after which the next search starts.
  std::string cursor_;
  std::map<std::string, Backlog> backlogs_;
  // These two are by the pod's UID.
  std::map<std::string, Claim> claims_;
  std::map<std::string, Waiting> waiting_;
  std::uint64_t arrivals_ = 0;
  Timer reminder_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
