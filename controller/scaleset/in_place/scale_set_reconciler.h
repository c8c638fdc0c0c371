#pragma once

#include <optional>
#include <vector>

#include "controller/scaleset/objects/desired_state.h"
#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset::in_place {

// Registers each AutoscalingRunnerSet with GitHub and gives it a listener and one runner set, of
// its own name, which it patches as the spec changes. If GitHub refuses the runners as outdated, it
// parks the scale set until they would be made differently.
class ScaleSetReconciler {
 public:
  explicit ScaleSetReconciler(Context& context);

  Task<Step> Reconcile(ScaleSet scale_set);

 private:
  Task<Step> Finalize(ScaleSet& scale_set);
  Task<Step> StayParkedUnlessCorrected(ScaleSet& scale_set);
  Task<Status> Park(const ScaleSet& scale_set, const RunnerSet& runner_set);
  Task<Step> ReconcileRunnerSet(ScaleSet& scale_set, const RunnerSet& runner_set);
  Task<Step> ReconcileListeners(ScaleSet& scale_set, const RunnerSet& runner_set);

  Result<Json> WantedRunnerSet(const ScaleSet& scale_set);
  Result<Json> WantedListener(const ScaleSet& scale_set, const RunnerSet& runner_set);
  std::optional<RunnerSet> RunnerSetOf(const ScaleSet& scale_set) const;
  // All that name the scale set, whatever their own names.
  std::vector<Listener> ListenersOf(const ScaleSet& scale_set) const;

  Context& context_;
  const runtime::Cache::Index& listeners_;
  DesiredStateCache desired_states_;
};

}  // namespace arcsim::scaleset::in_place
