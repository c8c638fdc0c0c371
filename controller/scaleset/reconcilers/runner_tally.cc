#include "controller/scaleset/reconcilers/runner_tally.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "core/base/check.h"
#include "core/base/text.h"
#include "core/kube/key_index.h"

namespace arcsim::scaleset {
namespace {

RunnerState StateOf(const Runner& runner) {
  if (runner.IsBeingDeleted()) return RunnerState::kDeleting;
  const std::string& phase = runner.phase();
  if (phase == names::kRunning) return RunnerState::kRunning;
  if (phase == names::kSucceeded) return RunnerState::kFinished;
  if (phase == names::kFailed) return RunnerState::kFailed;
  return phase == names::kOutdated ? RunnerState::kOutdated : RunnerState::kPending;
}

std::pair<Time, SharedText> AgeOf(const Runner& runner) {
  return {runner.created(), kube::SharedName(runner)};
}

std::int64_t PatchIdOf(const Runner& runner) {
  return std::max<std::int64_t>(ParseInt(runner.annotation(names::kPatchIdAnnotation)).value_or(0),
                                0);
}

}  // namespace

void RunnerTally::Add(const Runner& runner) {
  Group& group = GroupOf(runner);
  auto age = AgeOf(runner);
  if (IsIdle(runner)) group.idle.emplace(age, runner);
  group.all.emplace(std::move(age), runner);
  ++patch_ids_[PatchIdOf(runner)];
}

void RunnerTally::Remove(const Runner& runner) {
  Group& group = GroupOf(runner);
  const auto age = AgeOf(runner);
  ARCSIM_CHECK(group.all.erase(age) == 1);
  group.idle.erase(age);
  const std::int64_t patch_id = PatchIdOf(runner);
  if (--patch_ids_[patch_id] == 0) patch_ids_.erase(patch_id);
}

void RunnerTally::Replace(const Runner& before, const Runner& after) {
  if (before.uid() != after.uid() || before.annotations() != after.annotations()) {
    Remove(before);
    Add(after);
    return;
  }
  Group& from = GroupOf(before);
  Group& to = GroupOf(after);
  const auto age = AgeOf(before);
  const auto held = from.all.find(age);
  ARCSIM_CHECK(held != from.all.end());
  held->second = after;
  if (&from != &to) to.all.insert(from.all.extract(held));
  from.idle.erase(age);
  if (IsIdle(after)) to.idle.emplace(age, after);
}

bool RunnerTally::IsIdle(const Runner& runner) const {
  return runner.id() != 0 && !runner.HasJob(busy_by_job_id_);
}

std::int64_t RunnerTally::Count(RunnerState state) const { return std::ssize(GroupOf(state).all); }

RunnerCounts RunnerTally::counts() const {
  RunnerCounts counts{.pending = Count(RunnerState::kPending),
                      .running = Count(RunnerState::kRunning),
                      .failed = Count(RunnerState::kFailed)};
  counts.total = counts.pending + counts.running + counts.failed;
  return counts;
}

std::int64_t RunnerTally::latest_patch_id() const {
  return empty() ? 0 : patch_ids_.rbegin()->first;
}

std::vector<Runner> RunnerTally::In(std::initializer_list<RunnerState> states) const {
  std::vector<Runner> runners;
  for (const RunnerState state : states) {
    for (const auto& [age, runner] : GroupOf(state).all) runners.push_back(runner);
  }
  return runners;
}

std::vector<Runner> RunnerTally::Idle() const {
  std::vector<Runner> runners;
  for (const RunnerState state : {RunnerState::kPending, RunnerState::kRunning}) {
    for (const auto& [age, runner] : GroupOf(state).idle) runners.push_back(runner);
  }
  return runners;
}

RunnerTally::Group& RunnerTally::GroupOf(const Runner& runner) {
  return groups_[static_cast<std::size_t>(StateOf(runner))];
}

}  // namespace arcsim::scaleset
