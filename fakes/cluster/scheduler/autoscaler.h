#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/scheduler/scheduler.h"

namespace arcsim::cluster {

// Keeps each node group at its minimum, adds nodes for pods that fit nowhere, and takes away those
// of a scalable group that have been empty, lost or, if the group asks for that, underused for a
// while.
class Autoscaler {
 public:
  // Starts a machine, which registers this Node.
  using Boot = std::function<void(const kube::Object& node)>;

  Autoscaler(ControlPlane& plane, Scheduler& scheduler, const Options& options, Boot boot);

 private:
  struct Group {
    NodeGroup spec;
    // Its nodes, including those on their way.
    int size = 0;
    int named = 0;
    // It grows only if a pod fits none of the nodes even when affinity and spread between pods are
    // ignored.
    bool only_replaces = false;
  };
  struct Member {
    Group* group;
    enum class Use { kNeeded, kUnderused, kEmpty, kLost } use = Use::kNeeded;
    Timer removal;
  };

  kube::Object AddMember(Group& group);
  void ScaleUp(Group& group);
  void ScanSoon();
  void Scan();
  void PlanNodesFor(const Scheduler::Backlog& backlog, std::vector<NodeInfo>& planned);
  void ObserveNodeUsage(const NodeInfo& node_info);
  void RemoveMember(const std::string& name);

  Task<> Provision(kube::Object node);
  void RemoveAfter(const std::string& name, Duration delay);
  Task<> Remove(std::string name);

  Clock& clock_;
  Scheduler& scheduler_;
  const kube::Informer& budgets_;
  ComponentClient client_;
  Delay provision_;
  Random random_;
  Boot boot_;
  std::vector<Group> groups_;
  // These two are by the node's name.
  std::map<std::string, Member> members_;
  std::map<std::string, kube::Object> upcoming_;
  bool scan_due_ = false;
  // Nodes that have pods are drained one at a time.
  bool draining_ = false;
  Timer scan_;
  TaskGroup tasks_;
};

}  // namespace arcsim::cluster
