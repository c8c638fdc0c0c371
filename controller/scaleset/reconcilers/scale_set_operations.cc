#include "controller/scaleset/reconcilers/scale_set_operations.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/api/version.h"
#include "controller/scaleset/reconcilers/scale_set_registration.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kScaleSetTeardownPoll = 5s;

Task<Status> CreateRunnerSet(Context& context, const ScaleSet& scale_set,
                             DesiredStateCache& desired_states) {
  ARCSIM_CO_ASSIGN(const DesiredState* desired, desired_states.Get(scale_set));
  ARCSIM_CO_ASSIGN(Json runner_set, context.LogIfFailed("Could not create EphemeralRunnerSet",
                                                        desired->NewRunnerSet(scale_set)));
  co_return context.LogIfFailed("Failed to create EphemeralRunnerSet resource",
                                co_await context.Create(names::kRunnerSets, std::move(runner_set)));
}

Task<Status> DeleteRunnerSets(Context& context, std::span<const RunnerSet> runner_sets) {
  for (const RunnerSet& runner_set : runner_sets) {
    ARCSIM_CO_TRY((co_await context.DeleteUnlessTerminating(names::kRunnerSets, runner_set))
                      .WithContext("failed to delete EphemeralRunnerSet resource"));
  }
  co_return Status();
}

// The listener goes first, or it would scale the runner sets up again.
Task<Step> TearDown(Context& context, ScaleSet& scale_set, const Children& children) {
  const Next wait =
      context.traits.timed_scale_set_teardown ? Next::After(kScaleSetTeardownPoll) : Next::Done();
  for (const Listener& listener : children.listeners) {
    const Status deleted = co_await context.DeleteUnlessTerminating(names::kListeners, listener);
    ARCSIM_CO_TRY(context.LogIfFailed("Failed to clean up listener",
                                      deleted.WithContext("failed to delete listener")));
  }
  if (!children.listeners.empty()) {
    context.log.Info("Waiting for listener to be deleted");
    co_return wait;
  }
  if (!children.runner_sets.empty()) {
    const Status deleted = co_await DeleteRunnerSets(context, children.runner_sets);
    ARCSIM_CO_TRY(
        context.LogIfFailed("Failed to clean up ephemeral runner sets",
                            deleted.WithContext("failed to delete ephemeral runner sets")));
    context.log.Info("Waiting for ephemeral runner sets to be deleted");
    co_return wait;
  }
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to delete runner scale set",
                                    co_await UnregisterScaleSet(context, scale_set)));
  co_return Step::Continue();
}

}  // namespace

bool MatchesControllerVersion(const Settings& settings, const ScaleSet& scale_set) {
  const std::string& version = scale_set.label(names::kVersionLabel);
  return version == settings.build_version ||
         (settings.traits.allows_patch_skew && SameMinorVersion(version, settings.build_version));
}

Task<Status> AddFinalizer(Context& context, ScaleSet& scale_set) {
  co_return context.LogIfFailed(
      "Failed to update autoscaling runner set with finalizer added",
      co_await context.AddFinalizer(names::kScaleSets, scale_set, names::kScaleSetFinalizer));
}

Task<Status> RemoveFinalizer(Context& context, ScaleSet& scale_set) {
  co_return context.LogIfFailed("Failed to update autoscaling runner set without finalizer",
                                co_await context.RemoveLastFinalizer(names::kScaleSets, scale_set,
                                                                     names::kScaleSetFinalizer));
}

Task<> DeleteForVersionMismatch(Context& context, const ScaleSet& scale_set) {
  const Status deleted = co_await context.kube.Delete(names::kScaleSets, scale_set.key());
  if (deleted.ok()) {
    context.log.Info(
        "Autoscaling runner set version doesn't match the build version. Deleting the resource.");
  } else {
    context.log.Error("Failed to delete autoscaling runner set on version mismatch", deleted);
  }
}

Task<Status> SetChangeHash(Context& context, ScaleSet& scale_set, std::string hash) {
  Json patch = runtime::SettingMetadata(
      scale_set, "annotations", Json::object({{names::kChangeHashAnnotation, std::move(hash)}}));
  co_return context.LogIfFailed(
      "Failed to update autoscaling runner set with change hash annotation",
      co_await context.Patch(names::kScaleSets, scale_set, std::move(patch)));
}

Task<Status> UpdateStatus(Context& context, ScaleSet& scale_set, std::string_view phase,
                          RunnerCounts counts) {
  Json status = counts.ToStatus("currentRunners");
  if (context.traits.scale_set_phases) status["phase"] = phase;
  co_return context.LogIfFailed(
      "Failed to update autoscaling runner set status with current runner count",
      co_await context.PatchStatus(names::kScaleSets, scale_set, status));
}

Task<Status> MarkOutdated(Context& context, ScaleSet& scale_set, RunnerCounts counts) {
  context.log.Info("Ephemeral runner set is outdated");
  if (scale_set.phase() == names::kOutdated) co_return Status();
  co_return co_await UpdateStatus(context, scale_set, names::kOutdated, counts);
}

Task<Status> CheckConfigSecret(Context& context, const ScaleSet& scale_set) {
  const Result<kube::Object> secret =
      co_await context.Get(kube::kSecrets, {scale_set.ns(), scale_set.github().secret_name()});
  co_return context.LogIfFailed("Failed to find GitHub config secret.", secret.status());
}

Task<Status> CreateFirstRunnerSet(Context& context, const ScaleSet& scale_set,
                                  DesiredStateCache& desired_states) {
  context.log.Info("Latest runner set does not exist. Creating a new runner set.");
  co_return co_await CreateRunnerSet(context, scale_set, desired_states);
}

Task<Status> CreateReplacementRunnerSet(Context& context, const ScaleSet& scale_set,
                                        DesiredStateCache& desired_states) {
  context.log.Info(
      "Latest runner set spec hash does not match the current autoscaling runner set. "
      "Creating a new runner set");
  co_return co_await CreateRunnerSet(context, scale_set, desired_states);
}

Task<Status> DrainRunnerSet(Context& context, RunnerSet runner_set) {
  context.log.Info(
      "Latest runner set spec hash does not match the current autoscaling runner set. "
      "Waiting for the running and pending runners to finish:");
  Json spec = {{"replicas", nullptr}};
  if (context.traits.scales_down_only_when_idle) spec["patchID"] = 0;
  Json patch = runtime::SettingFields(runner_set, "spec", spec);
  co_return context.LogIfFailed(
      "Failed to patch runner set to set desired count to 0",
      co_await context.Patch(names::kRunnerSets, runner_set, std::move(patch)));
}

Next WaitForDrain(const Context& context) {
  context.log.Info(
      "Creating a new AutoscalingListener is waiting for the running and pending runners to "
      "finish.");
  return Next::Done();
}

Task<Status> DeleteOldRunnerSets(Context& context, std::span<const RunnerSet> runner_sets) {
  co_return context.LogIfFailed("Failed to clean up old runner sets",
                                co_await DeleteRunnerSets(context, runner_sets));
}

Task<Status> CreateListener(Context& context, const ScaleSet& scale_set,
                            const RunnerSet& runner_set, DesiredStateCache& desired_states) {
  context.log.Info("Creating a new AutoscalingListener for the runner set");
  ARCSIM_CO_ASSIGN(const DesiredState* desired, desired_states.Get(scale_set));
  ARCSIM_CO_ASSIGN(Json listener, context.LogIfFailed("Could not create AutoscalingListener spec",
                                                      desired->NewListener(scale_set, runner_set)));
  co_return context.LogIfFailed("Failed to create AutoscalingListener resource",
                                co_await context.Create(names::kListeners, std::move(listener)));
}

Task<Status> DeleteStaleListener(Context& context, const kube::Object& listener) {
  context.log.Info("RunnerScaleSetListener is out of date. Deleting it so that it is recreated");
  co_return context.LogIfFailed("Failed to delete AutoscalingListener resource",
                                co_await context.DeleteIfExists(names::kListeners, listener.key()));
}

Task<Step> TearDownDeleted(Context& context, ScaleSet& scale_set, Children children) {
  co_return context.LogIfFailed("Failed to clean up resources during deletion",
                                co_await TearDown(context, scale_set, children));
}

Task<Step> TearDownOutdated(Context& context, ScaleSet& scale_set, Children children) {
  co_return context.LogIfFailed("Failed to clean up resources for outdated runner set",
                                co_await TearDown(context, scale_set, children));
}

}  // namespace arcsim::scaleset
