#pragma once

#include <map>

#include "fakes/apiserver/admission/quota_usage.h"
#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Keeps in each ResourceQuota's status what its namespace uses. It counts once, and from then on
// adds and takes away as objects change.
class QuotaController {
 public:
  explicit QuotaController(ControlPlane& plane);

 private:
  struct Tally {
    kube::Object quota;
    // Has each name of `hard` that some kind counts towards.
    apiserver::Quantities used;

    // Returns whether the object counts.
    bool Count(const kube::Resource& resource, const kube::Object& object, bool present);
  };

  void Observe(const kube::Resource& resource, const kube::Change& change);
  Tally Recount(const kube::Object& quota) const;
  Task<Result<kube::Next>> Reconcile(kube::Key key);

  Caches& caches_;
  kube::Informer& quotas_;
  ComponentClient client_;
  std::map<kube::Key, Tally> tallies_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
