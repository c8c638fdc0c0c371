#include "controller/scaleset/reconcilers/runner_set_reconciler.h"

#include <exception>

#include "controller/names/keys.h"
#include "controller/runtime/panic.h"
#include "controller/scaleset/reconcilers/runner_set_operations.h"

namespace arcsim::scaleset {

RunnerSetReconciler::RunnerSetReconciler(Context& context) : context_(context), tallies_(context) {}

Task<Step> RunnerSetReconciler::Reconcile(RunnerSet runner_set) {
  if (runner_set.IsBeingDeleted()) co_return co_await Finalize(runner_set);
  if (!runner_set.HasFinalizer(names::kRunnerFinalizer)) {
    co_return co_await AddFinalizer(context_, runner_set, names::kRunnerFinalizer);
  }
  if (context_.traits.scale_set_phases && runner_set.phase() == names::kOutdated) {
    co_return WaitForScaleSetTeardown(context_);
  }
  if (!runner_set.github().proxy().is_null()) {
    ARCSIM_CO_TRY(co_await EnsureProxySecret(context_, runner_set));
  }

  const RunnerTally& runners = tallies_.Of(runner_set);
  const Snapshot snapshot{runners.counts(), runners.Count(RunnerState::kOutdated) > 0};
  if (!PublishRunnerCounts(context_, runner_set, snapshot.counts).ok()) co_return Next::Done();
  // A patch that has already led to a runner is not acted on twice: runners that have finished
  // since then were part of the number that it asked for.
  if (runner_set.patch_id() != 0 && runner_set.patch_id() == runners.latest_patch_id()) {
    co_return co_await UpdateStatusIfChanged(runner_set, snapshot);
  }
  co_return co_await ScaleAndDeleteFinished(runner_set, snapshot);
}

Task<Step> RunnerSetReconciler::Finalize(RunnerSet& runner_set) {
  if (!runner_set.HasFinalizer(names::kRunnerFinalizer)) co_return Next::Done();
  if (const RunnerTally& runners = tallies_.Of(runner_set); !runners.empty()) {
    co_return co_await DeleteAllRunners(
        context_, runner_set,
        runners.In({RunnerState::kFinished, RunnerState::kFailed, RunnerState::kOutdated}),
        runners.In({RunnerState::kPending, RunnerState::kRunning}));
  }
  if (!runner_set.github().proxy().is_null()) {
    ARCSIM_CO_TRY(co_await DeleteProxySecret(context_, runner_set));
  }
  co_return co_await RemoveFinalizer(context_, runner_set, names::kRunnerFinalizer);
}

// ARC deletes finished runners in a Go `defer`, so that happens last, even after an error or a
// panic.
Task<Status> RunnerSetReconciler::ScaleAndDeleteFinished(const RunnerSet& runner_set,
                                                         Snapshot snapshot) {
  std::vector<Runner> finished = tallies_.Of(runner_set).In({RunnerState::kFinished});
  Status outcome;
  std::exception_ptr panic;
  try {
    outcome = co_await Scale(runner_set, snapshot.counts);
    if (outcome.ok()) outcome = co_await UpdateStatusIfChanged(runner_set, snapshot);
  } catch (const runtime::Panic&) {
    panic = std::current_exception();
  }
  co_await DeleteFinishedRunners(context_, std::move(finished));
  if (panic) std::rethrow_exception(panic);
  co_return outcome;
}

Task<Status> RunnerSetReconciler::Scale(const RunnerSet& runner_set, RunnerCounts counts) {
  const std::int64_t surplus = counts.total - runner_set.replicas();
  if (surplus < 0) co_return co_await ScaleUp(context_, runner_set, -surplus);
  // The listener sends patch id 0 only when it is idle. With any other id, jobs are still running,
  // and the surplus will go as they finish.
  if (surplus > 0 && (runner_set.patch_id() == 0 || !context_.traits.scales_down_only_when_idle)) {
    co_return co_await ScaleDown(context_, runner_set, counts, tallies_.Of(runner_set).Idle(),
                                 surplus);
  }
  co_return Status();
}

Task<Status> RunnerSetReconciler::UpdateStatusIfChanged(const RunnerSet& runner_set,
                                                        Snapshot snapshot) {
  const bool has_phases = context_.traits.scale_set_phases;
  std::string_view phase = runner_set.phase();
  if (has_phases && phase.empty()) phase = names::kRunning;
  if (has_phases && snapshot.any_outdated) phase = names::kOutdated;
  if (snapshot.counts == runner_set.counts() && phase == runner_set.phase()) co_return Status();
  co_return co_await UpdateStatus(context_, runner_set, phase, snapshot.counts);
}

}  // namespace arcsim::scaleset
