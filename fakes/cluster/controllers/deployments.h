#pragma once

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/controllers/ownership.h"
#include "fakes/cluster/controllers/rollout.h"

namespace arcsim::cluster {

// Moves each Deployment to its template through ReplicaSets, by rolling update or by recreating.
class DeploymentController {
 public:
  explicit DeploymentController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);
  // These keep `rollout` up to date with what they write.
  Task<Status> Advance(Rollout& rollout);
  Task<Status> CreateSet(Rollout& rollout);
  Task<Status> RecordRevision(Rollout& rollout);
  Task<Status> Apply(Rollout& rollout, Resize resize);
  Task<Status> TrimHistory(const Rollout& rollout);
  bool OldPodsRemain(const Rollout& rollout) const;

  Clock& clock_;
  kube::Informer& deployments_;
  kube::Informer& sets_;
  const kube::Informer::Index& unfinished_pods_by_set_;
  ComponentClient client_;
  Ownership ownership_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
