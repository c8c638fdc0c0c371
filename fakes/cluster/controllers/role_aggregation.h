#pragma once

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Gives each ClusterRole that has an aggregationRule the rules of the ClusterRoles that it selects.
class RoleAggregationController {
 public:
  explicit RoleAggregationController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);

  kube::Informer& roles_;
  const kube::Informer::Index& aggregates_;
  ComponentClient client_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
