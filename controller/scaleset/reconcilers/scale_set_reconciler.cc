#include "controller/scaleset/reconcilers/scale_set_reconciler.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/api/version.h"
#include "controller/scaleset/reconcilers/chart_objects.h"
#include "controller/scaleset/reconcilers/scale_set_registration.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kScaleSetTeardownPoll = 5s;

bool FitsBuild(const Settings& settings, const ScaleSet& scale_set) {
  const std::string& version = scale_set.label(names::kVersionLabel);
  return version == settings.build_version ||
         (settings.traits.allows_patch_skew && SameMinorVersion(version, settings.build_version));
}

bool IsStaleListener(const kube::Object& listener, const ScaleSet& scale_set,
                     const Blueprint& blueprint) {
  return listener.annotation(names::kSpecHashAnnotation) != blueprint.listener_hash() ||
         listener.annotation(names::kValuesHashAnnotation) !=
             scale_set.annotation(names::kValuesHashAnnotation);
}

}  // namespace

ScaleSetReconciler::ScaleSetReconciler(Context& context)
    : context_(context),
      listeners_(context.manager.CacheOf(names::kListeners)),
      runner_sets_(context.manager.CacheOf(names::kRunnerSets)
                       .AddIndex(runtime::ByController(names::kScaleSets))) {}

Task<Step> ScaleSetReconciler::Reconcile(ScaleSet scale_set) {
  if (scale_set.IsBeingDeleted()) co_return co_await Finalize(scale_set);
  ARCSIM_CO_STEP(co_await Admit(scale_set));

  const bool phased = context_.traits.scale_set_phases;
  if (phased) ARCSIM_CO_TRY(co_await NoteChange(scale_set));
  if (phased && scale_set.phase() == names::kOutdated) co_return co_await Retire(scale_set, {});

  ARCSIM_CO_STEP(co_await RegisterScaleSet(context_, scale_set));
  if (context_.traits.checks_secret_every_pass) {
    const kube::Key secret{scale_set.ns(), scale_set.github().secret_name()};
    ARCSIM_CO_TRY(context_.Logged("Failed to find GitHub config secret.",
                                  co_await context_.Get(kube::kSecrets, secret)));
  }

  std::vector<RunnerSet> runner_sets = RunnerSetsOf(scale_set);
  if (runner_sets.empty()) {
    context_.log.Info("Latest runner set does not exist. Creating a new runner set.");
    co_return Then(co_await CreateRunnerSet(scale_set));
  }
  if (!context_.traits.wavers_between_twins) KeepEarlierTwinFirst(scale_set, runner_sets);
  if (phased && runner_sets.front().phase() == names::kOutdated) {
    co_return co_await Retire(scale_set, runner_sets.front().counts());
  }
  co_return co_await Converge(scale_set, std::move(runner_sets));
}

Task<Step> ScaleSetReconciler::Finalize(ScaleSet& scale_set) {
  blueprints_.erase(scale_set.key());
  newest_.erase(scale_set.key());
  if (!scale_set.HasFinalizer(names::kScaleSetFinalizer)) co_return Next::Done();
  ARCSIM_CO_STEP(context_.Logged("Failed to clean up resources during deletion",
                                 co_await TearDown(scale_set)));
  ARCSIM_CO_TRY(context_.Logged("Failed to remove finalizers on dependent resources",
                                co_await ReleaseChartObjects(context_, scale_set)));
  const Status released =
      co_await context_.RemoveFinalizer(names::kScaleSets, scale_set, names::kScaleSetFinalizer);
  co_return Then(context_.Logged("Failed to update autoscaling runner set without finalizer",
                                 released.Ignoring(kube::kNotFound)));
}

// One stage a pass. The listener goes first, or it would scale the runner sets up again.
Task<Step> ScaleSetReconciler::TearDown(ScaleSet& scale_set) {
  const Next wait =
      context_.traits.timed_scale_set_teardown ? Next::After(kScaleSetTeardownPoll) : Next::Done();
  if (const auto listener = listeners_.Find(ListenerKeyOf(context_.settings, scale_set))) {
    const Status deleted = co_await context_.DeleteOnce(names::kListeners, *listener);
    ARCSIM_CO_TRY(context_.Logged("Failed to clean up listener",
                                  deleted.WithContext("failed to delete listener")));
    context_.log.Info("Waiting for listener to be deleted");
    co_return wait;
  }
  if (const std::vector<RunnerSet> runner_sets = RunnerSetsOf(scale_set); !runner_sets.empty()) {
    const Status deleted = co_await DeleteRunnerSets(runner_sets);
    ARCSIM_CO_TRY(context_.Logged("Failed to clean up ephemeral runner sets",
                                  deleted.WithContext("failed to delete ephemeral runner sets")));
    context_.log.Info("Waiting for ephemeral runner sets to be deleted");
    co_return wait;
  }
  ARCSIM_CO_TRY(context_.Logged("Failed to delete runner scale set",
                                co_await UnregisterScaleSet(context_, scale_set)));
  co_return kGoOn;
}

// Deletes a scale set that is meant for another release, and puts the finalizer on any other.
Task<Step> ScaleSetReconciler::Admit(ScaleSet& scale_set) {
  if (!FitsBuild(context_.settings, scale_set)) {
    const Status deleted =
        context_.Logged("Failed to delete autoscaling runner set on version mismatch",
                        co_await context_.kube.Delete(names::kScaleSets, scale_set.key()));
    if (deleted.ok()) {
      context_.log.Info(
          "Autoscaling runner set version doesn't match the build version. Deleting the resource.");
    }
    co_return Next::Done();
  }
  if (scale_set.HasFinalizer(names::kScaleSetFinalizer)) co_return kGoOn;
  ARCSIM_CO_TRY(context_.Logged(
      "Failed to update autoscaling runner set with finalizer added",
      co_await context_.AddFinalizer(names::kScaleSets, scale_set, names::kScaleSetFinalizer)));
  if (context_.traits.scale_set_phases) co_return kGoOn;
  co_return Next::Done();
}

// Any change to the spec or the labels makes it Pending, which is the only way out of Outdated.
Task<Status> ScaleSetReconciler::NoteChange(ScaleSet& scale_set) {
  ARCSIM_CO_ASSIGN(const Blueprint* blueprint, BlueprintOf(scale_set));
  if (scale_set.annotation(names::kChangeHashAnnotation) == blueprint->change_hash())
    co_return Status();
  Json patch = runtime::SettingMetadata(
      scale_set, "annotations",
      Json::object({{names::kChangeHashAnnotation, blueprint->change_hash()}}));
  ARCSIM_CO_TRY(
      context_.Logged("Failed to update autoscaling runner set with change hash annotation",
                      co_await context_.Patch(names::kScaleSets, scale_set, std::move(patch))));
  if (scale_set.phase() == names::kPending) co_return Status();
  co_return co_await Report(scale_set, names::kPending, {});
}

Task<Step> ScaleSetReconciler::Retire(ScaleSet& scale_set, RunnerCounts counts) {
  context_.log.Info("Ephemeral runner set is outdated");
  if (scale_set.phase() != names::kOutdated)
    ARCSIM_CO_TRY(co_await Report(scale_set, names::kOutdated, counts));
  co_return context_.Logged("Failed to clean up resources for outdated runner set",
                            co_await TearDown(scale_set));
}

Task<Step> ScaleSetReconciler::Converge(ScaleSet& scale_set, std::vector<RunnerSet> runner_sets) {
  const RunnerSet& newest = runner_sets.front();
  ARCSIM_CO_ASSIGN(const Blueprint* blueprint, BlueprintOf(scale_set));
  const std::optional<kube::Object> listener = listeners_.Find(blueprint->listener_key());
  if (listener && IsStaleListener(*listener, scale_set, *blueprint)) {
    context_.log.Info("RunnerScaleSetListener is out of date. Deleting it so that it is recreated");
    const Status deleted = co_await context_.kube.Delete(names::kListeners, listener->key());
    co_return Then(context_.Logged("Failed to delete AutoscalingListener resource",
                                   deleted.Ignoring(kube::kNotFound)));
  }

  if (newest.annotation(names::kSpecHashAnnotation) != blueprint->runner_set_hash()) {
    if (IsDraining(newest)) co_return Then(co_await Drain(newest));
    context_.log.Info(
        "Latest runner set spec hash does not match the current autoscaling runner "
        "set. Creating a new runner set");
    co_return Then(co_await CreateRunnerSet(scale_set));
  }
  ARCSIM_CO_TRY(context_.Logged("Failed to clean up old runner sets",
                                co_await DeleteRunnerSets(std::span(runner_sets).subspan(1))));

  if (!listener) co_return Then(co_await CreateListener(scale_set, newest));
  // A runner that goes from pending to running changes neither, and so is not reported.
  const bool new_phase = context_.traits.scale_set_phases && scale_set.phase() != names::kRunning;
  if (!new_phase && scale_set.current_runners() == newest.counts().total) co_return Next::Done();
  co_return Then(co_await Report(scale_set, names::kRunning, newest.counts()));
}

Task<Status> ScaleSetReconciler::Drain(RunnerSet runner_set) {
  context_.log.Info(
      "Latest runner set spec hash does not match the current autoscaling runner set. "
      "Waiting for the running and pending runners to finish:");
  Json patch = runtime::SettingFields(runner_set, "spec", {{"replicas", nullptr}, {"patchID", 0}});
  co_return context_.Logged(
      "Failed to patch runner set to set desired count to 0",
      co_await context_.Patch(names::kRunnerSets, runner_set, std::move(patch)));
}

Task<Status> ScaleSetReconciler::CreateRunnerSet(const ScaleSet& scale_set) {
  ARCSIM_CO_ASSIGN(const Blueprint* blueprint, BlueprintOf(scale_set));
  ARCSIM_CO_ASSIGN(Json runner_set, context_.Logged("Could not create EphemeralRunnerSet",
                                                    blueprint->NewRunnerSet(scale_set)));
  co_return context_
      .Logged("Failed to create EphemeralRunnerSet resource",
              co_await context_.kube.Create(names::kRunnerSets, std::move(runner_set)))
      .status();
}

Task<Status> ScaleSetReconciler::CreateListener(const ScaleSet& scale_set,
                                                const RunnerSet& runner_set) {
  if (IsDraining(runner_set)) {
    context_.log.Info(
        "Creating a new AutoscalingListener is waiting for the running and pending "
        "runners to finish.");
    co_return Status();
  }
  context_.log.Info("Creating a new AutoscalingListener for the runner set");
  ARCSIM_CO_ASSIGN(const Blueprint* blueprint, BlueprintOf(scale_set));
  ARCSIM_CO_ASSIGN(Json listener, context_.Logged("Could not create AutoscalingListener spec",
                                                  blueprint->NewListener(scale_set, runner_set)));
  co_return context_
      .Logged("Failed to create AutoscalingListener resource",
              co_await context_.kube.Create(names::kListeners, std::move(listener)))
      .status();
}

Task<Status> ScaleSetReconciler::DeleteRunnerSets(std::span<const RunnerSet> runner_sets) {
  for (const RunnerSet& runner_set : runner_sets) {
    ARCSIM_CO_TRY((co_await context_.DeleteOnce(names::kRunnerSets, runner_set))
                      .WithContext("failed to delete EphemeralRunnerSet resource"));
  }
  co_return Status();
}

Task<Status> ScaleSetReconciler::Report(ScaleSet& scale_set, std::string_view phase,
                                        RunnerCounts counts) {
  Json status = counts.ToStatus("currentRunners");
  if (context_.traits.scale_set_phases) status["phase"] = phase;
  co_return context_.Logged(
      "Failed to update autoscaling runner set status with current runner count",
      co_await context_.PatchStatus(names::kScaleSets, scale_set, status));
}

bool ScaleSetReconciler::IsDraining(const RunnerSet& runner_set) const {
  const RunnerCounts counts = runner_set.counts();
  return context_.settings.update_strategy == "eventual" && counts.pending + counts.running > 0;
}

std::vector<RunnerSet> ScaleSetReconciler::RunnerSetsOf(const ScaleSet& scale_set) const {
  const std::vector<kube::Object> owned = runner_sets_.Find(scale_set.ns(), scale_set.name());
  std::vector<RunnerSet> runner_sets(owned.begin(), owned.end());
  // Times are in whole seconds. ARC breaks a tie by chance, and so does the order of random names.
  std::ranges::stable_sort(runner_sets, std::greater(), &RunnerSet::created);
  return runner_sets;
}

// A stale cache makes twins, and either is a choice that ARC could make. Changing its mind strands
// the listener, which would make half of all runs with a slow watch fail for no reason of their
// own.
void ScaleSetReconciler::KeepEarlierTwinFirst(const ScaleSet& scale_set,
                                              std::vector<RunnerSet>& runner_sets) {
  std::string& newest = newest_[scale_set.key()];
  const auto earlier = std::ranges::find(runner_sets, newest, &RunnerSet::name);
  const RunnerSet& first = runner_sets.front();
  if (earlier != runner_sets.end() && !earlier->IsBeingDeleted() &&
      earlier->created() == first.created() &&
      earlier->annotation(names::kSpecHashAnnotation) ==
          first.annotation(names::kSpecHashAnnotation)) {
    std::iter_swap(runner_sets.begin(), earlier);
  }
  newest = runner_sets.front().name();
}

Result<const Blueprint*> ScaleSetReconciler::BlueprintOf(const ScaleSet& scale_set) {
  const auto kept = blueprints_.find(scale_set.key());
  if (kept != blueprints_.end() && kept->second.Fits(scale_set)) return &kept->second;
  ARCSIM_ASSIGN(Blueprint blueprint, Blueprint::Of(context_.settings, scale_set));
  return &blueprints_.insert_or_assign(scale_set.key(), std::move(blueprint)).first->second;
}

}  // namespace arcsim::scaleset
