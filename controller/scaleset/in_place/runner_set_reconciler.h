#pragma once

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_tallies.h"

namespace arcsim::scaleset::in_place {

// Creates and deletes an EphemeralRunnerSet's runners as its listener asks, and replaces the idle
// ones when its revision rises. Creations in flight are not tracked, so a stale cache can make it
// create too many, as in ARC.
class RunnerSetReconciler {
 public:
  // It subscribes to the cache of runners, so construct it before the manager runs.
  explicit RunnerSetReconciler(Context& context) : context_(context), tallies_(context) {}

  Task<Step> Reconcile(RunnerSet runner_set);

 private:
  Task<Step> Finalize(RunnerSet& runner_set);
  Task<Step> ApplyRevision(const RunnerSet& runner_set);
  Task<Step> HandleOutdatedRunners(RunnerSet& runner_set);
  Task<Step> Scale(const RunnerSet& runner_set);
  // Deletes every runner that has no job. It asks for a timer if one is too young to delete.
  Task<Step> DeleteAllButBusy(const RunnerSet& runner_set);

  Context& context_;
  RunnerTallies tallies_;
};

}  // namespace arcsim::scaleset::in_place
