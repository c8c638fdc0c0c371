#pragma once

#include <map>

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/runner_tally.h"

namespace arcsim::scaleset {

// Keeps a RunnerTally for each runner set, in step with the cache of runners.
class RunnerTallies {
 public:
  // It subscribes to that cache, so construct it before the manager runs.
  explicit RunnerTallies(Context& context);
  RunnerTallies(const RunnerTallies&) = delete;
  RunnerTallies& operator=(const RunnerTallies&) = delete;

  // The reference is valid until the caller next suspends.
  const RunnerTally& Of(const RunnerSet& runner_set) const;

 private:
  void OnRunnerChange(const kube::Change& change);

  kube::Informer::Index::Function owner_of_;
  const RunnerTally no_runners_;
  std::map<kube::Key, RunnerTally> tallies_;
};

}  // namespace arcsim::scaleset
