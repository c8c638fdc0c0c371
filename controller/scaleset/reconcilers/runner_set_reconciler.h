#pragma once

#include <map>
#include <vector>

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_tally.h"

namespace arcsim::scaleset {

// Creates and retires an EphemeralRunnerSet's runners as its listener asks. Creations in flight are
// not tracked, so a stale cache can make it create too many, as in ARC.
class RunnerSetReconciler {
 public:
  // It follows the cache of runners, so make it before the manager runs.
  explicit RunnerSetReconciler(Context& context);
  RunnerSetReconciler(const RunnerSetReconciler&) = delete;
  RunnerSetReconciler& operator=(const RunnerSetReconciler&) = delete;

  Task<Step> Reconcile(RunnerSet runner_set);

 private:
  // The runners as one pass saw them when it began.
  struct Census {
    RunnerCounts counts;
    bool any_outdated = false;
  };

  Task<Step> Finalize(RunnerSet& runner_set);
  Task<Status> RetireAll(const RunnerSet& runner_set);
  Task<Status> EnsureProxySecret(const RunnerSet& runner_set);
  Task<Status> ScaleAndSweep(RunnerSet& runner_set, Census census);
  Task<Status> Scale(const RunnerSet& runner_set, RunnerCounts counts);
  Task<Status> CreateRunners(const RunnerSet& runner_set, std::int64_t count);
  // Gives up on none until `limit` are gone. One that turns out to have a job is left alone.
  Task<Status> Retire(actions::Client& github, std::vector<Runner> runners, std::int64_t limit);
  Task<Status> DeleteRunners(std::vector<Runner> runners);
  Task<Status> Report(RunnerSet& runner_set, Census census);

  void Follow(const kube::Change& change);
  // Valid until the caller next suspends.
  const RunnerTally& TallyOf(const RunnerSet& runner_set) const;

  Context& context_;
  kube::Informer::Index::Function owner_of_;
  const RunnerTally nothing_;
  std::map<kube::Key, RunnerTally> tallies_;
};

}  // namespace arcsim::scaleset
