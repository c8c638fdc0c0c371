#include "controller/scaleset/reconcilers/scale_set_reconciler.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/reconcilers/cleanup_finalizers.h"
#include "controller/scaleset/reconcilers/scale_set_operations.h"
#include "controller/scaleset/reconcilers/scale_set_registration.h"

namespace arcsim::scaleset {
namespace {

bool IsStaleListener(const kube::Object& listener, const ScaleSet& scale_set,
                     const DesiredState& desired) {
  return listener.annotation(names::kSpecHashAnnotation) != desired.listener_hash() ||
         listener.annotation(names::kValuesHashAnnotation) !=
             scale_set.annotation(names::kValuesHashAnnotation);
}

}  // namespace

ScaleSetReconciler::ScaleSetReconciler(Context& context)
    : context_(context),
      listeners_(context.manager.CacheOf(names::kListeners)),
      runner_sets_(context.manager.CacheOf(names::kRunnerSets)
                       .AddIndex(runtime::ByController(names::kScaleSets))),
      desired_states_(context.settings) {}

Task<Step> ScaleSetReconciler::Reconcile(ScaleSet scale_set) {
  const bool has_phases = context_.traits.scale_set_phases;
  if (scale_set.IsBeingDeleted()) co_return co_await Finalize(scale_set);
  if (!MatchesControllerVersion(context_.settings, scale_set)) {
    co_await DeleteForVersionMismatch(context_, scale_set);
    co_return Next::Done();
  }
  if (!scale_set.HasFinalizer(names::kScaleSetFinalizer)) {
    ARCSIM_CO_TRY(co_await AddFinalizer(context_, scale_set));
    if (!has_phases) co_return Next::Done();
  }
  if (has_phases) ARCSIM_CO_TRY(co_await ResetPhaseIfChanged(scale_set));
  if (has_phases && scale_set.phase() == names::kOutdated) {
    co_return co_await HandleOutdated(scale_set, {});
  }

  ARCSIM_CO_STEP(co_await EnsureRegistered(context_, scale_set));
  if (context_.traits.checks_secret_every_pass) {
    ARCSIM_CO_TRY(co_await CheckConfigSecret(context_, scale_set));
  }

  std::vector<RunnerSet> runner_sets = RunnerSetsOf(scale_set);
  if (runner_sets.empty()) {
    co_return co_await CreateFirstRunnerSet(context_, scale_set, desired_states_);
  }
  if (has_phases && runner_sets.front().phase() == names::kOutdated) {
    co_return co_await HandleOutdated(scale_set, runner_sets.front().counts());
  }
  co_return co_await ReconcileChildren(scale_set, std::move(runner_sets));
}

Task<Step> ScaleSetReconciler::ReconcileChildren(ScaleSet& scale_set,
                                                 std::vector<RunnerSet> runner_sets) {
  const RunnerSet& newest = runner_sets.front();
  ARCSIM_CO_ASSIGN(const DesiredState* desired, desired_states_.Get(scale_set));
  const std::optional<kube::Object> listener = listeners_.Find(desired->listener_key());
  if (listener && IsStaleListener(*listener, scale_set, *desired)) {
    co_return co_await DeleteStaleListener(context_, *listener);
  }
  if (newest.annotation(names::kSpecHashAnnotation) != desired->runner_set_hash()) {
    if (IsDraining(newest)) co_return co_await DrainRunnerSet(context_, newest);
    co_return co_await CreateReplacementRunnerSet(context_, scale_set, desired_states_);
  }
  ARCSIM_CO_TRY(co_await DeleteOldRunnerSets(context_, std::span(runner_sets).subspan(1)));

  if (!listener && IsDraining(newest)) co_return WaitForDrain(context_);
  if (!listener) co_return co_await CreateListener(context_, scale_set, newest, desired_states_);
  // Only the phase and the total are compared, so a runner that goes from pending to running leaves
  // the other counts stale, as in ARC.
  const bool new_phase = context_.traits.scale_set_phases && scale_set.phase() != names::kRunning;
  if (!new_phase && scale_set.current_runners() == newest.counts().total) co_return Next::Done();
  co_return co_await UpdateStatus(context_, scale_set, names::kRunning, newest.counts());
}

Task<Step> ScaleSetReconciler::Finalize(ScaleSet& scale_set) {
  desired_states_.Forget(scale_set.key());
  if (!scale_set.HasFinalizer(names::kScaleSetFinalizer)) co_return Next::Done();
  ARCSIM_CO_STEP(co_await TearDownDeleted(context_, scale_set, ChildrenOf(scale_set)));
  ARCSIM_CO_STEP(co_await RemoveCleanupFinalizers(context_, scale_set));
  co_return co_await RemoveFinalizer(context_, scale_set);
}

// Any change to the spec or the labels makes it Pending, which is the only way out of Outdated.
Task<Status> ScaleSetReconciler::ResetPhaseIfChanged(ScaleSet& scale_set) {
  ARCSIM_CO_ASSIGN(const DesiredState* desired, desired_states_.Get(scale_set));
  if (scale_set.annotation(names::kChangeHashAnnotation) == desired->change_hash()) {
    co_return Status();
  }
  ARCSIM_CO_TRY(co_await SetChangeHash(context_, scale_set, desired->change_hash()));
  if (scale_set.phase() == names::kPending) co_return Status();
  co_return co_await UpdateStatus(context_, scale_set, names::kPending, {});
}

Task<Step> ScaleSetReconciler::HandleOutdated(ScaleSet& scale_set, RunnerCounts counts) {
  ARCSIM_CO_TRY(co_await MarkOutdated(context_, scale_set, counts));
  co_return co_await TearDownOutdated(context_, scale_set, ChildrenOf(scale_set));
}

bool ScaleSetReconciler::IsDraining(const RunnerSet& runner_set) const {
  const RunnerCounts counts = runner_set.counts();
  return context_.settings.update_strategy == "eventual" && counts.pending + counts.running > 0;
}

Children ScaleSetReconciler::ChildrenOf(const ScaleSet& scale_set) {
  Children children{.runner_sets = RunnerSetsOf(scale_set)};
  if (auto listener = listeners_.Find(ListenerKeyOf(context_.settings, scale_set))) {
    children.listeners.emplace_back(*std::move(listener));
  }
  return children;
}

std::vector<RunnerSet> ScaleSetReconciler::RunnerSetsOf(const ScaleSet& scale_set) {
  const std::vector<kube::Object> owned = runner_sets_.Find(scale_set.ns(), scale_set.name());
  if (owned.empty()) {
    orders_.erase(scale_set.key());
    return {};
  }
  Random* random = context_.traits.switches_between_duplicate_sets ? &context_.random : nullptr;
  return orders_[scale_set.key()].NewestFirst({owned.begin(), owned.end()}, random);
}

}  // namespace arcsim::scaleset
