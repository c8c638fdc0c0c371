#include "controller/scaleset/in_place/runner_set_reconciler.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/scaleset/in_place/runner_set_operations.h"
#include "controller/scaleset/in_place/runner_set_status.h"
#include "controller/scaleset/reconcilers/runner_set_operations.h"

namespace arcsim::scaleset::in_place {

Task<Step> RunnerSetReconciler::Reconcile(RunnerSet runner_set) {
  if (runner_set.IsBeingDeleted()) co_return co_await Finalize(runner_set);
  if (!runner_set.HasFinalizer(names::kRunnerSetFinalizer)) {
    co_return co_await AddFinalizer(context_, runner_set, names::kRunnerSetFinalizer);
  }
  if (runner_set.revision() > runner_set.applied_revision())
    co_return co_await ApplyRevision(runner_set);
  if (runner_set.phase() == names::kOutdated) co_return co_await DeleteAllButBusy(runner_set);
  ARCSIM_CO_TRY(co_await SyncRunnerProxySecret(context_, runner_set));
  if (tallies_.Of(runner_set).Count(RunnerState::kOutdated) > 0) {
    co_return co_await HandleOutdatedRunners(runner_set);
  }

  const Step scaled = co_await Scale(runner_set);
  if (!scaled.ok()) co_return scaled;
  ARCSIM_CO_TRY(co_await RecordPhase(context_, runner_set, /*outdated=*/false));
  co_return scaled;
}

// The finalizer that releases before 0.15.0 put on a runner set is never removed.
Task<Step> RunnerSetReconciler::Finalize(RunnerSet& runner_set) {
  if (!runner_set.HasFinalizer(names::kRunnerSetFinalizer)) co_return Next::Done();
  const bool has_runners = !tallies_.Of(runner_set).empty();
  const Step deleted = co_await DeleteAllButBusy(runner_set);
  if (has_runners || !deleted.ok()) co_return deleted;
  ARCSIM_CO_STEP(co_await AwaitProxySecretDeleted(context_, runner_set));
  co_return co_await RemoveFinalizer(context_, runner_set, names::kRunnerSetFinalizer);
}

// Busy runners keep the old spec. A runner that is too young to delete would be left alone once the
// revision counts as applied, so the revision is recorded only when there is no such runner.
Task<Step> RunnerSetReconciler::ApplyRevision(const RunnerSet& runner_set) {
  context_.log.Info(
      "EphemeralRunnerSpec revision has changed, deleting idle or pending ephemeral runners to "
      "apply the new spec");
  const Step deleted = co_await DeleteAllButBusy(runner_set);
  if (!deleted.ok()) co_return deleted;
  ARCSIM_CO_TRY(co_await SyncRunnerProxySecret(context_, runner_set));
  if (deleted.next().delay > 0s) co_return deleted;
  co_return co_await RecordRevisionApplied(context_, runner_set);
}

// The phase is recorded first, because deleting the runners deletes the evidence for it.
Task<Step> RunnerSetReconciler::HandleOutdatedRunners(RunnerSet& runner_set) {
  std::vector<Runner> stale = tallies_.Of(runner_set).In({RunnerState::kOutdated});
  const bool rejected = std::erase_if(stale, [&](const Runner& runner) {
                          return !IsFromEarlierRevision(runner, runner_set.applied_revision());
                        }) > 0;
  if (!stale.empty()) {
    ARCSIM_CO_TRY(co_await DeleteRunnersInBatches(context_, std::move(stale)));
    co_return co_await RecordPhase(context_, runner_set, rejected);
  }
  context_.log.Info(
      "Ephemeral runners rejected the runner spec. Releasing runners instead of applying the "
      "target count");
  ARCSIM_CO_TRY(co_await RecordPhase(context_, runner_set, /*outdated=*/true));
  co_return co_await DeleteAllButBusy(runner_set);
}

// A patch is acted on once: the runners that have finished since it was sent were part of the
// number that it asked for. So a gap can stay open until the listener's next patch.
Task<Step> RunnerSetReconciler::Scale(const RunnerSet& runner_set) {
  const RunnerTally& runners = tallies_.Of(runner_set);
  if (runner_set.patch_id() != 0 && runner_set.patch_id() == runners.latest_patch_id())
    co_return Next::Done();
  if (std::vector<Runner> finished = runners.In({RunnerState::kFinished}); !finished.empty()) {
    ARCSIM_CO_TRY(co_await RecordCleanup(context_, runner_set));
    co_return co_await DeleteRunnersInBatches(context_, std::move(finished));
  }

  const std::int64_t surplus = runners.counts().total - runner_set.replicas();
  if (const std::int64_t missing = -surplus - runners.Count(RunnerState::kDeleting); missing > 0) {
    ARCSIM_CO_ASSIGN(const bool cleaned_up,
                     co_await WasCleanedUpForThisPatch(context_, runner_set));
    if (cleaned_up) co_return Next::Done();
    co_return co_await CreateRunnersInBatches(context_, runner_set, missing);
  }
  if (surplus <= 0 || runner_set.patch_id() != 0) co_return Next::Done();
  context_.log.Info("Deleting ephemeral runners (scale down)");
  ARCSIM_CO_ASSIGN(const Duration wait,
                   co_await RetireIdleRunners(
                       context_, runner_set,
                       runners.In({RunnerState::kPending, RunnerState::kRunning}), surplus));
  co_return Next::After(wait);
}

Task<Step> RunnerSetReconciler::DeleteAllButBusy(const RunnerSet& runner_set) {
  const RunnerTally& runners = tallies_.Of(runner_set);
  if (runners.empty() && !runner_set.github().proxy().is_null()) {
    co_return co_await DeleteProxySecret(context_, runner_set);
  }
  std::vector<Runner> live = runners.In({RunnerState::kPending, RunnerState::kRunning});
  ARCSIM_CO_TRY(co_await DeleteRunnersInBatches(
      context_,
      runners.In({RunnerState::kFinished, RunnerState::kFailed, RunnerState::kOutdated})));
  const std::int64_t all = std::ssize(live);
  ARCSIM_CO_ASSIGN(const Duration wait,
                   co_await RetireIdleRunners(context_, runner_set, std::move(live), all));
  co_return Next::After(wait);
}

}  // namespace arcsim::scaleset::in_place
