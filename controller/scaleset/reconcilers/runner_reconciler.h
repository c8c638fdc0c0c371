#pragma once

#include <memory>

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_teardown.h"

namespace arcsim::scaleset {

// Sees an EphemeralRunner through its one job: registration, pod, retries and teardown.
class RunnerReconciler {
 public:
  explicit RunnerReconciler(Context& context);

  Task<Step> Reconcile(Runner runner);

 private:
  Task<Step> AddFinalizers(Runner& runner);
  Task<Step> BackOff(const Runner& runner);

  Context& context_;
  const runtime::Cache& pods_;
  std::unique_ptr<RunnerTeardown> teardown_;
};

}  // namespace arcsim::scaleset
