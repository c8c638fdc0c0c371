#pragma once

#include <map>
#include <set>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Handles unhealthy nodes: it marks and taints one whose heartbeats have stopped, evicts pods that
// do not tolerate a NoExecute taint, and clears away the pods of a node that is gone or out of
// service.
class NodeLifecycleController {
 public:
  NodeLifecycleController(ControlPlane& plane, const kube::Informer::Index& pods_by_node);

  // Nodes send no heartbeats, so that an idle cluster stays idle. This is called when a real node's
  // would stop.
  void OnHeartbeatsStopped(const std::string& node);

 private:
  Task<Result<kube::Next>> MarkUnreachable(kube::Key key);
  Task<Result<kube::Next>> TaintUnreachable(kube::Key key);
  Task<Result<kube::Next>> ReconcilePod(kube::Key key);
  Task<Status> Disrupt(const ComponentClient& client, const Pod& pod, const Condition& cause,
                       bool by_force);

  Clock& clock_;
  kube::Informer& nodes_;
  kube::Informer& pods_;
  ComponentClient node_controller_;
  ComponentClient evictor_;
  ComponentClient collector_;
  std::set<kube::Key> unreachable_;
  // Since when each pod has been on a node that is missing, or has a NoExecute taint.
  std::map<kube::Key, Time> evictable_since_;
  ReconcileLoop silent_nodes_;
  ReconcileLoop nodes_to_taint_;
  ReconcileLoop pods_to_check_;
};

}  // namespace arcsim::cluster
