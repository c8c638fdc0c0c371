#pragma once

#include "controller/legacy/context.h"

namespace arcsim::legacy {

// Keeps a pod running for each Runner, replacing it after each job, and unregisters the runner from
// GitHub when the Runner is deleted.
class RunnerReconciler {
 public:
  RunnerReconciler(const Context& context, const runtime::Cache& pods)
      : context_(context), pods_(pods) {}

  Outcome Reconcile(kube::Object runner);

 private:
  Outcome CheckRegistration(kube::Object runner, kube::Object pod, std::string wanted_hash);

  const Context& context_;
  const runtime::Cache& pods_;
};

}  // namespace arcsim::legacy
