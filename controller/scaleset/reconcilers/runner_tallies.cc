#include "controller/scaleset/reconcilers/runner_tallies.h"

#include "controller/names/kinds.h"

namespace arcsim::scaleset {

RunnerTallies::RunnerTallies(Context& context)
    : owner_of_(runtime::ByController(names::kRunnerSets)),
      no_runners_(context.traits.busy_by_job_id) {
  context.manager.CacheOf(names::kRunners).OnChange([this](const kube::Change& change) {
    OnRunnerChange(change);
  });
}

void RunnerTallies::OnRunnerChange(const kube::Change& change) {
  const auto owner = [&](const std::optional<kube::Object>& runner) {
    return runner ? kube::Key{runner->ns(), owner_of_(*runner)} : kube::Key();
  };
  const kube::Key before = owner(change.before);
  const kube::Key after = owner(change.after);
  if (!before.name.empty() && before == after) {
    tallies_.at(before).Replace(Runner(*change.before), Runner(*change.after));
    return;
  }
  if (!before.name.empty()) {
    RunnerTally& tally = tallies_.at(before);
    tally.Remove(Runner(*change.before));
    if (tally.empty()) tallies_.erase(before);
  }
  if (!after.name.empty()) {
    tallies_.try_emplace(after, no_runners_).first->second.Add(Runner(*change.after));
  }
}

const RunnerTally& RunnerTallies::Of(const RunnerSet& runner_set) const {
  const auto found = tallies_.find(runner_set.key());
  return found == tallies_.end() ? no_runners_ : found->second;
}

}  // namespace arcsim::scaleset
