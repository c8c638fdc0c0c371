#pragma once

#include "controller/legacy/context.h"

namespace arcsim::legacy {

// Keeps one RunnerReplicaSet for a RunnerDeployment's template. After a change it makes a new set,
// and deletes the old ones once all the new runners are running.
class DeploymentReconciler {
 public:
  DeploymentReconciler(const Context& context, runtime::Cache& sets);

  Outcome Reconcile(kube::Object deployment);

 private:
  const Context& context_;
  const runtime::Cache::Index& by_deployment_;
};

}  // namespace arcsim::legacy
