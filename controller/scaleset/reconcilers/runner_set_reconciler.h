#pragma once

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_tallies.h"

namespace arcsim::scaleset {

// Creates and deletes an EphemeralRunnerSet's runners as its listener asks. Creations in flight are
// not tracked, so a stale cache can make it create too many, as in ARC.
class RunnerSetReconciler {
 public:
  // It subscribes to the cache of runners, so construct it before the manager runs.
  explicit RunnerSetReconciler(Context& context);

  Task<Step> Reconcile(RunnerSet runner_set);

 private:
  // The runners as they were when the reconcile began.
  struct Snapshot {
    RunnerCounts counts;
    bool any_outdated = false;
  };

  Task<Step> Finalize(RunnerSet& runner_set);
  Task<Status> ScaleAndDeleteFinished(const RunnerSet& runner_set, Snapshot snapshot);
  Task<Status> Scale(const RunnerSet& runner_set, RunnerCounts counts);
  Task<Status> UpdateStatusIfChanged(const RunnerSet& runner_set, Snapshot snapshot);

  Context& context_;
  RunnerTallies tallies_;
};

}  // namespace arcsim::scaleset
