#pragma once

#include <vector>

#include "controller/legacy/context.h"

namespace arcsim::legacy {

// Keeps one RunnerReplicaSet for a RunnerDeployment's template. After a change it makes a new set,
// and deletes the old ones once all the new runners are running.
class DeploymentReconciler {
 public:
  DeploymentReconciler(const Context& context, runtime::Cache& sets);

  Outcome Reconcile(kube::Object deployment);

 private:
  Result<Json> WantedSet(const kube::Object& deployment) const;
  Outcome CreateSet(Json set, kube::Next next);
  Outcome UpdateSet(kube::Object set, Json spec, kube::Next next);
  Task<Status> DeleteOldSets(kube::Object deployment, std::vector<kube::Object> sets);
  Outcome ReportStatus(kube::Object deployment, std::vector<kube::Object> sets);

  const Context& context_;
  const runtime::Cache::Index& by_deployment_;
};

}  // namespace arcsim::legacy
