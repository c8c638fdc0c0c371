#pragma once

#include <map>

#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Keeps in each PodDisruptionBudget's status how many of its pods may be evicted.
class DisruptionBudgetController {
 public:
  explicit DisruptionBudgetController(ControlPlane& plane);

 private:
  Task<Result<kube::Next>> Reconcile(kube::Key key);
  // How many pods there should be, going by their controllers' replicas.
  Result<std::int64_t> ExpectedReplicas(const std::vector<Pod>& pods) const;

  Clock& clock_;
  Caches& caches_;
  kube::Informer& budgets_;
  kube::Informer& pods_;
  ComponentClient client_;
  ReconcileLoop loop_;
};

// Counts down what the budgets allow, for a caller that plans to remove several pods.
class DisruptionAllowance {
 public:
  explicit DisruptionAllowance(const kube::Informer& budgets) : budgets_(budgets) {}

  // Returns false if this pod is one more than a budget allows.
  bool Spend(const Pod& pod);

 private:
  const kube::Informer& budgets_;
  std::map<kube::Key, std::int64_t> spent_;
};

}  // namespace arcsim::cluster
