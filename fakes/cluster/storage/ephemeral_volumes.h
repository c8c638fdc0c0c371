#pragma once

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/storage/claim_users.h"

namespace arcsim::cluster {

// Makes the claim for each generic ephemeral volume. The pod owns it, so it goes with the pod.
class EphemeralVolumeController {
 public:
  explicit EphemeralVolumeController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);
  Task<Status> CreateClaim(Pod pod, Json volume);

  kube::Informer& pods_;
  kube::Informer& claims_;
  ClaimUsers users_;
  ComponentClient client_;
  ReconcileLoop loop_;
};

// Fails, in Kubernetes' words, if the claim was made for another pod, such as an earlier one of the
// same name.
Status CheckClaimIsForPod(const kube::Object& claim, const kube::Object& pod);

}  // namespace arcsim::cluster
