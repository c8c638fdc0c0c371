#pragma once

#include <map>
#include <optional>
#include <string>

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Binds each claim to a volume that is there, or provisions one as its class's driver would, and
// reclaims the volume once the claim is gone.
class VolumeBinder {
 public:
  VolumeBinder(ControlPlane& plane, const Options& options);

 private:
  struct Provisioning {
    std::string claim_uid;
    Time done;
  };

  Task<> CreateDefaultClass();
  void RetryPendingClaims();
  Task<Result<kube::Next>> ReconcileClaim(kube::Key key);
  Task<Result<kube::Next>> ReconcileVolume(kube::Key key);

  // `node` is the one that the scheduler has chosen, if any.
  std::optional<kube::Object> FindVolume(const kube::Object& claim,
                                         const std::optional<kube::Object>& node) const;
  Task<Result<kube::Next>> Provision(kube::Object claim, kube::Object storage_class,
                                     std::optional<kube::Object> node);
  std::optional<kube::Object> AnyNodeFor(const kube::Object& storage_class);
  Task<Status> Bind(kube::Object claim, kube::Object volume);

  Clock& clock_;
  kube::Informer& claims_;
  kube::Informer& volumes_;
  kube::Informer& classes_;
  kube::Informer& nodes_;
  // Under "namespace/name" of the claim that each is bound to or reserved for, or else under
  // "free".
  const kube::Informer::Index& volumes_by_claim_;
  ComponentClient client_;
  Delay provision_;
  Random random_;
  std::map<kube::Key, Provisioning> provisioning_;
  TaskGroup tasks_;
  ReconcileLoop claims_to_bind_;
  ReconcileLoop volumes_to_check_;
};

}  // namespace arcsim::cluster
