#pragma once

#include <map>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Deals with nodes in trouble: it marks and taints one that has gone silent, evicts pods that do
// not tolerate a NoExecute taint, and clears away the pods of a node that is gone or out of
// service.
class NodeLifecycleController {
 public:
  NodeLifecycleController(ControlPlane& plane, const kube::Informer::Index& pods_by_node);

  // Nodes send no heartbeats, so that an idle cluster stays idle. This stands for their ceasing.
  void NoteSilence(const std::string& node);

 private:
  Task<Result<kube::Next>> MarkUnreachable(kube::Key key);
  Task<Result<kube::Next>> ReconcilePod(kube::Key key);
  Task<Status> Disrupt(const Actor& actor, const Pod& pod, const Condition& cause, bool by_force);

  Clock& clock_;
  kube::Informer& nodes_;
  kube::Informer& pods_;
  Actor node_controller_;
  Actor evictor_;
  Actor collector_;
  // Since when each pod has been on a node that is missing or does not want it.
  std::map<kube::Key, Time> unwelcome_since_;
  ReconcileLoop silent_nodes_;
  ReconcileLoop troubled_pods_;
};

}  // namespace arcsim::cluster
