#pragma once

#include <map>
#include <vector>

#include "controller/scaleset/objects/desired_state.h"
#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_set_order.h"
#include "controller/scaleset/reconcilers/scale_set_operations.h"

namespace arcsim::scaleset {

// Registers each AutoscalingRunnerSet with GitHub and gives it a runner set and a listener. It
// replaces those two when the spec changes, and removes all three when the scale set is deleted.
class ScaleSetReconciler {
 public:
  explicit ScaleSetReconciler(Context& context);

  Task<Step> Reconcile(ScaleSet scale_set);

 private:
  Task<Step> Finalize(ScaleSet& scale_set);
  Task<Status> ResetPhaseIfChanged(ScaleSet& scale_set);
  Task<Step> HandleOutdated(ScaleSet& scale_set, RunnerCounts counts);
  Task<Step> ReconcileChildren(ScaleSet& scale_set, std::vector<RunnerSet> runner_sets);

  bool IsDraining(const RunnerSet& runner_set) const;
  Children ChildrenOf(const ScaleSet& scale_set);
  // Newest first.
  std::vector<RunnerSet> RunnerSetsOf(const ScaleSet& scale_set);

  Context& context_;
  const runtime::Cache& listeners_;
  const runtime::Cache::Index& runner_sets_;
  DesiredStateCache desired_states_;
  // By scale set.
  std::map<kube::Key, RunnerSetOrder> orders_;
};

}  // namespace arcsim::scaleset
