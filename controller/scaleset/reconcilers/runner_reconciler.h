#pragma once

#include <memory>

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_operations.h"
#include "controller/scaleset/reconcilers/runner_teardown.h"

namespace arcsim::scaleset {

// Takes an EphemeralRunner through its one job: registration, pod, retries and teardown.
class RunnerReconciler {
 public:
  explicit RunnerReconciler(Context& context);

  Task<Step> Reconcile(Runner runner);

 private:
  Task<Step> ReconcileByPhase(Runner& runner);
  void PublishPhase(const Runner& runner);
  Task<Step> BackOff(const Runner& runner);
  Task<Step> CreatePod(Runner& runner, const kube::Object& jit_secret);
  Task<Step> ReconcilePod(Runner& runner, const Pod& pod, const kube::Object& jit_secret);
  Task<Step> HandleCleanExit(Runner& runner, const Pod& pod);
  Task<Step> HandlePodFailure(Runner& runner, const Pod& pod, PodFailure failure);

  Context& context_;
  const runtime::Cache& pods_;
  std::unique_ptr<RunnerTeardown> teardown_;
  std::unique_ptr<Unregistration> unregistration_;
};

}  // namespace arcsim::scaleset
