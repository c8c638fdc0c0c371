#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/scheduler/preemption.h"
#include "fakes/cluster/scheduler/volume_binding.h"

namespace arcsim::cluster {

// Binds each pod to the emptiest node that it fits. Pods that fit nowhere preempt others if they
// can, and wait, grouped by PodInfo::EquivalenceKey. When a node gains free resources, the
// scheduler checks it once for each group and not once for each pod.
class Scheduler {
 public:
  // Equivalent pods that fit nowhere.
  struct Backlog {
    PodInfo pod_info;
    std::string explanation;
    // By order of arrival.
    std::map<std::uint64_t, Pod> pods;
  };

  Scheduler(ControlPlane& plane, Delay delay, bool binds_claims);

  const SchedulerCache& cache() const { return cache_; }
  const std::map<std::string, Backlog>& backlogs() const { return backlogs_; }
  // The handlers are told of a pod that fits nowhere, and of a node that has gained or lost a pod.
  void OnUnschedulable(std::function<void()> handler) { on_unschedulable_ = std::move(handler); }
  void OnNodeUsageChange(std::function<void(const NodeInfo&)> handler) {
    on_node_usage_ = std::move(handler);
  }

 private:
  struct Waiting {
    std::string equivalence_key;
    std::uint64_t arrival = 0;
  };

  void ObservePod(const kube::Change& change);
  void ObserveNode(const kube::Change& change);
  void LearnRules(const Pod& pod);
  void Place(const Pod& pod);
  void PlaceAgain(const Pod& pod);
  NodeInfo* FindNode(const PodInfo& pod_info);
  void ScheduleWaitingPodsOn(NodeInfo& node_info);
  void RetryAllSoon();
  // Places waiting pods in their order, for as long as `find_node` has a node for any.
  void ScheduleWaitingPods(const std::function<const NodeInfo*(const PodInfo&)>& find_node);
  void Assign(const Pod& pod, const std::string& node, Amounts requests);
  void Take(Reservation reservation);
  void Release(const kube::Object& pod);
  void StopWaiting(const std::string& uid);
  void PreemptFor(const PodInfo& pod_info);
  std::string Explain(const PodInfo& pod_info) const;
  void ExplainAgain();

  Task<> Bind(Pod pod, std::string node);
  Task<> Preempt(Pod victim, Pod preemptor);
  Task<> ReportUnschedulable(kube::Key key);

  Clock& clock_;
  kube::Informer& pods_;
  kube::Informer& budgets_;
  ComponentClient client_;
  std::optional<VolumeBinding> volume_binding_;
  Delay delay_;
  Random random_;
  std::function<void()> on_unschedulable_;
  std::function<void(const NodeInfo&)> on_node_usage_;

  SchedulerCache cache_;
  // The lowest priority that a placed pod has ever had. Only a higher one can preempt.
  std::int64_t lowest_priority_ = 0;
  // The keys of pods' labels that any pod's rules have ever read.
  std::set<std::string> label_keys_;
  // What is taken on nodes that do not exist.
  std::map<std::string, Amounts> used_on_missing_nodes_;
  // The node after which the next search starts.
  std::string cursor_;
  std::map<std::string, Backlog> backlogs_;
  // By the pod's UID.
  std::map<std::string, Waiting> waiting_;
  std::uint64_t arrivals_ = 0;
  Timer reminder_;
  Timer retry_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
