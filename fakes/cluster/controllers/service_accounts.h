#pragma once

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Keeps a ServiceAccount named "default" in every active namespace.
class DefaultAccountController {
 public:
  explicit DefaultAccountController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);

  kube::Informer& namespaces_;
  ComponentClient client_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
