#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/controllers/ownership.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Keeps as many active pods as each ReplicaSet asks for, and counts them in its status.
class ReplicaSetController {
 public:
  explicit ReplicaSetController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);
  Task<Status> CreatePods(const kube::Object& set, std::int64_t count);
  Task<Status> DeletePods(const kube::Object& set, std::vector<Pod> pods, std::int64_t count);
  Json StatusOf(const kube::Object& set, const std::vector<Pod>& pods) const;

  Clock& clock_;
  kube::Informer& sets_;
  kube::Informer& pods_;
  ComponentClient client_;
  Ownership ownership_;
  // The names of pods that each set has created, and that the cache does not hold yet.
  std::map<kube::Key, std::set<std::string>> expected_pods_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
