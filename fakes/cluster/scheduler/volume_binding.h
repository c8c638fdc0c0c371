#pragma once

#include <functional>
#include <string>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/scheduler/fit.h"
#include "fakes/cluster/storage/claim_users.h"

namespace arcsim::cluster {

// The scheduler's part in storage: where a pod's claims let it run, and having those bound that
// wait for their first pod.
class VolumeBinding {
 public:
  // `on_change` is told of each pod with no node whose needs may have changed.
  VolumeBinding(ControlPlane& plane, ComponentClient client,
                std::function<void(const Pod&)> on_change);

  VolumeNeeds NeedsOf(const Pod& pod) const;
  // Tells the pod's unbound claims of the node, and waits until all are bound.
  Task<Status> BindClaims(Pod pod, std::string node);

 private:
  void NotifyUsersOf(const kube::Key& claim);
  void NotifyUsersOfPendingClaims();
  Status AddNeeds(const Pod& pod, const Json& volume, VolumeNeeds& needs) const;
  Json TermsToBindOn(const kube::Object& claim, const kube::Object& storage_class) const;

  Clock& clock_;
  kube::Informer& claims_;
  kube::Informer& volumes_;
  kube::Informer& classes_;
  const kube::Informer::Index& free_volumes_by_class_;
  ClaimUsers users_;
  ComponentClient client_;
  std::function<void(const Pod&)> on_change_;
  // For each claim that a pod is waiting for: set at the claim's next change.
  std::map<kube::Key, std::shared_ptr<Latch>> awaited_;
};

}  // namespace arcsim::cluster
