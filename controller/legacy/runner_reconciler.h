#pragma once

#include "controller/legacy/context.h"

namespace arcsim::legacy {

// Keeps a pod running for each Runner, replacing it after each job, and takes the runner off GitHub
// when the Runner is deleted.
class RunnerReconciler {
 public:
  RunnerReconciler(const Context& context, const runtime::Cache& pods)
      : context_(context), pods_(pods) {}

  Outcome Reconcile(kube::Object runner);

 private:
  Outcome AddFinalizer(kube::Object runner);
  Outcome Finalize(kube::Object runner);
  Task<Status> Unregister(kube::Object runner);
  Outcome RetireRegistrationPod(kube::Object runner);
  Outcome RenewToken(kube::Object runner);
  Outcome CreatePod(kube::Object runner, Json pod);
  Outcome AwaitPodDeletion(kube::Object runner, kube::Object pod);
  Outcome WatchOver(kube::Object runner, kube::Object pod, std::string wanted_hash);
  Outcome CheckAgainLater(kube::Object runner);
  Outcome MirrorPhase(kube::Object runner, kube::Object pod);
  Outcome ReplacePod(kube::Object runner);
  bool HasValidToken(const kube::Object& runner) const;

  const Context& context_;
  const runtime::Cache& pods_;
};

}  // namespace arcsim::legacy
