#pragma once

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/storage/claim_users.h"

namespace arcsim::cluster {

// Takes the protection finalizer off a deleted claim once no pod on a node uses it, and off a
// deleted volume once it is not bound.
class StorageProtectionController {
 public:
  explicit StorageProtectionController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> ReconcileClaim(kube::Key key);
  Task<Result<kube::Next>> ReconcileVolume(kube::Key key);
  Task<Result<kube::Next>> Release(const kube::Resource& resource, kube::Object object,
                                   std::string_view finalizer);

  kube::Informer& claims_;
  kube::Informer& volumes_;
  ClaimUsers users_;
  ComponentClient client_;
  ReconcileLoop deleted_claims_;
  ReconcileLoop deleted_volumes_;
};

}  // namespace arcsim::cluster
