#pragma once

#include <map>
#include <span>
#include <vector>

#include "controller/scaleset/objects/blueprint.h"
#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// Gives each AutoscalingRunnerSet a record at GitHub, a runner set and a listener, replaces the
// last two when its spec changes, and takes all three down with it.
class ScaleSetReconciler {
 public:
  explicit ScaleSetReconciler(Context& context);

  Task<Step> Reconcile(ScaleSet scale_set);

 private:
  Task<Step> Finalize(ScaleSet& scale_set);
  Task<Step> TearDown(ScaleSet& scale_set);
  Task<Step> Admit(ScaleSet& scale_set);
  Task<Status> NoteChange(ScaleSet& scale_set);
  Task<Step> Retire(ScaleSet& scale_set, RunnerCounts counts);
  Task<Step> Converge(ScaleSet& scale_set, std::vector<RunnerSet> runner_sets);
  Task<Status> Drain(RunnerSet runner_set);
  Task<Status> CreateRunnerSet(const ScaleSet& scale_set);
  Task<Status> CreateListener(const ScaleSet& scale_set, const RunnerSet& runner_set);
  Task<Status> DeleteRunnerSets(std::span<const RunnerSet> runner_sets);
  Task<Status> Report(ScaleSet& scale_set, std::string_view phase, RunnerCounts counts);

  bool IsDraining(const RunnerSet& runner_set) const;
  // Newest first.
  std::vector<RunnerSet> RunnerSetsOf(const ScaleSet& scale_set) const;
  void KeepEarlierTwinFirst(const ScaleSet& scale_set, std::vector<RunnerSet>& runner_sets);
  // Valid until the caller next suspends.
  Result<const Blueprint*> BlueprintOf(const ScaleSet& scale_set);

  Context& context_;
  const runtime::Cache& listeners_;
  const runtime::Cache::Index& runner_sets_;
  std::map<kube::Key, Blueprint> blueprints_;
  // The name of the runner set that each scale set last took for its newest.
  std::map<kube::Key, std::string> newest_;
};

}  // namespace arcsim::scaleset
