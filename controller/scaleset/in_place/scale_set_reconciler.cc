#include "controller/scaleset/in_place/scale_set_reconciler.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/in_place/drift.h"
#include "controller/scaleset/in_place/scale_set_operations.h"
#include "controller/scaleset/reconcilers/cleanup_finalizers.h"
#include "controller/scaleset/reconcilers/scale_set_operations.h"
#include "controller/scaleset/reconcilers/scale_set_registration.h"

namespace arcsim::scaleset::in_place {
namespace {

bool RunnerSpecDiffers(const RunnerSet& runner_set, const Json& wanted) {
  return !SameIgnoringEmpty(runner_set.runner_spec(), At(wanted, "spec", "ephemeralRunnerSpec"));
}

bool RunnersWouldDiffer(const RunnerSet& runner_set, const Json& wanted) {
  return RunnerSpecDiffers(runner_set, wanted) ||
         !SameIgnoringEmpty(At(runner_set.spec(), "ephemeralRunnerMetadata"),
                            At(wanted, "spec", "ephemeralRunnerMetadata"));
}

// A runner set stays Outdated until it has applied a new revision, so the phase alone could be
// about a spec that has already been corrected.
bool IsRejected(const RunnerSet& runner_set) {
  return runner_set.phase() == names::kOutdated &&
         runner_set.applied_revision() >= runner_set.revision();
}

// A label or an annotation that someone else has added counts too.
bool ListenerDiffers(const Listener& listener, const Json& wanted) {
  return ListenerSpecDiffers(listener, wanted) ||
         AsEntries(listener.labels()) != Entries(wanted, "metadata", "labels") ||
         AsEntries(listener.annotations()) != Entries(wanted, "metadata", "annotations");
}

}  // namespace

ScaleSetReconciler::ScaleSetReconciler(Context& context)
    : context_(context),
      listeners_(
          context.manager.CacheOf(names::kListeners).AddIndex([](const kube::Object& listener) {
            return Listener(listener).scale_set().ToString();
          })),
      desired_states_(context.settings) {}

Task<Step> ScaleSetReconciler::Reconcile(ScaleSet scale_set) {
  if (scale_set.IsBeingDeleted()) co_return co_await Finalize(scale_set);
  if (!MatchesControllerVersion(context_.settings, scale_set)) {
    co_await DeleteForVersionMismatch(context_, scale_set);
    co_return Next::Done();
  }
  if (!scale_set.HasFinalizer(names::kScaleSetFinalizer))
    co_return co_await AddFinalizer(context_, scale_set);
  if (scale_set.phase() == names::kOutdated) {
    ARCSIM_CO_STEP(co_await StayParkedUnlessCorrected(scale_set));
  }
  if (scale_set.generation() > scale_set.observed_generation()) {
    ARCSIM_CO_TRY(co_await SetPhase(context_, scale_set, names::kPending));
  }
  ARCSIM_CO_STEP(co_await EnsureRegistered(context_, scale_set));

  const std::optional<RunnerSet> runner_set = RunnerSetOf(scale_set);
  if (!runner_set) co_return co_await CreateFirstRunnerSet(context_, scale_set, desired_states_);
  ARCSIM_CO_STEP(co_await ReconcileRunnerSet(scale_set, *runner_set));
  ARCSIM_CO_STEP(co_await ReconcileListeners(scale_set, *runner_set));
  co_return co_await MarkRunning(context_, scale_set);
}

// A runner set of another name, as releases before 0.15.0 made, is not seen.
Task<Step> ScaleSetReconciler::Finalize(ScaleSet& scale_set) {
  desired_states_.Forget(scale_set.key());
  if (!scale_set.HasFinalizer(names::kScaleSetFinalizer)) co_return Next::Done();
  Children children{.listeners = ListenersOf(scale_set)};
  if (const auto runner_set = RunnerSetOf(scale_set)) children.runner_sets = {*runner_set};
  ARCSIM_CO_STEP(co_await TearDownDeleted(context_, scale_set, std::move(children)));
  ARCSIM_CO_STEP(co_await RemoveCleanupFinalizers(context_, scale_set));
  co_return co_await RemoveFinalizer(context_, scale_set);
}

Task<Step> ScaleSetReconciler::StayParkedUnlessCorrected(ScaleSet& scale_set) {
  if (const std::optional<RunnerSet> runner_set = RunnerSetOf(scale_set)) {
    const Result<Json> wanted = WantedRunnerSet(scale_set);
    if (!wanted.ok() || !RunnersWouldDiffer(*runner_set, *wanted)) {
      co_return co_await Park(scale_set, *runner_set);
    }
  }
  ARCSIM_CO_TRY(co_await SetPhase(context_, scale_set, names::kPending));
  co_return Step::Continue();
}

// The scale set stays registered with GitHub, and edits still reach its listener and runner set.
Task<Status> ScaleSetReconciler::Park(const ScaleSet& scale_set, const RunnerSet& runner_set) {
  const std::vector<Listener> listeners = ListenersOf(scale_set);
  ARCSIM_CO_TRY(co_await StopListeners(context_, listeners));
  if (runner_set.IsBeingDeleted()) co_return Status();
  ARCSIM_CO_ASSIGN(Json listener, WantedListener(scale_set, runner_set));
  ARCSIM_CO_TRY(co_await UpdateStoppedListener(context_, listeners, std::move(listener)));
  ARCSIM_CO_ASSIGN(const Json wanted, WantedRunnerSet(scale_set));
  co_return co_await ScaleToZero(context_, runner_set, wanted);
}

Task<Step> ScaleSetReconciler::ReconcileRunnerSet(ScaleSet& scale_set,
                                                  const RunnerSet& runner_set) {
  const Result<Json> wanted = WantedRunnerSet(scale_set);
  if (!wanted.ok()) co_return Next::Done();
  if (IsRejected(runner_set) && !RunnersWouldDiffer(runner_set, *wanted)) {
    ARCSIM_CO_TRY(co_await SetPhase(context_, scale_set, names::kOutdated));
    co_return co_await Park(scale_set, runner_set);
  }
  if (IsRejected(runner_set) || RunnerSpecDiffers(runner_set, *wanted)) {
    co_return co_await StartRevision(context_, runner_set, *wanted);
  }
  co_return co_await UpdateRunnerSetMetadata(context_, runner_set, *wanted);
}

Task<Step> ScaleSetReconciler::ReconcileListeners(ScaleSet& scale_set,
                                                  const RunnerSet& runner_set) {
  const std::vector<Listener> listeners = ListenersOf(scale_set);
  const kube::Key key = ListenerKeyOf(context_.settings, scale_set);
  ARCSIM_CO_STEP(co_await DeleteRenamedListeners(context_, listeners, key));
  if (listeners.empty()) {
    if (context_.traits.registers_missing_scale_set_again) {
      ARCSIM_CO_STEP(co_await RegisterAgainIfMissing(context_, scale_set));
    }
    co_return co_await CreateListener(context_, scale_set, runner_set, desired_states_);
  }

  const Listener& listener = listeners.front();
  const Result<Json> wanted = WantedListener(scale_set, runner_set);
  if (!wanted.ok()) co_return Next::Done();
  if (ListenerDiffers(listener, *wanted)) {
    ARCSIM_CO_TRY(co_await SetPhase(context_, scale_set, names::kPending));
    co_return co_await DeleteForRecreation(context_, listener);
  }
  if (listener.stopped()) co_return co_await StartStoppedListener(context_, listener);
  co_return Step::Continue();
}

Result<Json> ScaleSetReconciler::WantedRunnerSet(const ScaleSet& scale_set) {
  ARCSIM_ASSIGN(const DesiredState* desired, desired_states_.Get(scale_set));
  return context_.LogIfFailed("Failed to generate ephemeral runner set spec",
                              desired->NewRunnerSet(scale_set));
}

Result<Json> ScaleSetReconciler::WantedListener(const ScaleSet& scale_set,
                                                const RunnerSet& runner_set) {
  ARCSIM_ASSIGN(const DesiredState* desired, desired_states_.Get(scale_set));
  return context_.LogIfFailed("Failed to generate AutoscalingListener spec",
                              desired->NewListener(scale_set, runner_set));
}

std::optional<RunnerSet> ScaleSetReconciler::RunnerSetOf(const ScaleSet& scale_set) const {
  const std::optional<kube::Object> found = context_.Find(names::kRunnerSets, scale_set.key());
  return found ? std::optional(RunnerSet(*found)) : std::nullopt;
}

std::vector<Listener> ScaleSetReconciler::ListenersOf(const ScaleSet& scale_set) const {
  const std::vector<kube::Object> found =
      listeners_.Find(context_.settings.own_namespace, scale_set.key().ToString());
  return {found.begin(), found.end()};
}

}  // namespace arcsim::scaleset::in_place
