#include "controller/scaleset/in_place/scale_set_operations.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/in_place/drift.h"

namespace arcsim::scaleset::in_place {
namespace {

Task<Status> PatchScaleSetStatus(Context& context, ScaleSet& scale_set, std::string_view phase,
                                 std::int64_t observed) {
  if (scale_set.phase() == phase && scale_set.observed_generation() == observed) co_return Status();
  const Json status = {{"phase", phase}, {"observedGeneration", observed}};
  co_return context.LogIfFailed("Failed to patch autoscaling runner set status",
                                co_await context.PatchStatus(names::kScaleSets, scale_set, status));
}

Json WithWantedMetadata(const Context& context, const RunnerSet& runner_set, const Json& wanted) {
  Json updated = WithMergedMetadata(context.settings, runner_set, wanted);
  updated["spec"]["ephemeralRunnerMetadata"] = At(wanted, "spec", "ephemeralRunnerMetadata");
  return updated;
}

Task<Status> SetListenerPhase(Context& context, Listener& listener, std::string_view phase) {
  return context.Patch(names::kListeners, listener,
                       runtime::SettingFields(listener, "spec", {{"phase", phase}}));
}

}  // namespace

Task<Status> SetPhase(Context& context, ScaleSet& scale_set, std::string_view phase) {
  return PatchScaleSetStatus(context, scale_set, phase, scale_set.observed_generation());
}

Task<Status> MarkRunning(Context& context, ScaleSet& scale_set) {
  return PatchScaleSetStatus(context, scale_set, names::kRunning, scale_set.generation());
}

Task<Status> StartRevision(Context& context, RunnerSet runner_set, const Json& wanted) {
  context.log.Info("Updating ephemeral runner set spec to match the desired spec");
  Json updated = WithWantedMetadata(context, runner_set, wanted);
  updated["spec"]["ephemeralRunnerSpec"] = At(wanted, "spec", "ephemeralRunnerSpec");
  // Anyone can write a revision, so the sum is unsigned and wraps as Go's does.
  const std::uint64_t latest = std::max(runner_set.revision(), runner_set.applied_revision());
  updated["spec"]["actionableRevision"] = static_cast<std::int64_t>(latest + 1);
  const Step patched =
      co_await PatchIfChanged(context, names::kRunnerSets, runner_set, std::move(updated));
  co_return context.LogIfFailed("Failed to patch ephemeral runner set to match the desired spec",
                                patched.status());
}

Task<Step> UpdateRunnerSetMetadata(Context& context, RunnerSet runner_set, const Json& wanted) {
  Json updated = WithWantedMetadata(context, runner_set, wanted);
  co_return context.LogIfFailed(
      "Failed to patch ephemeral runner set metadata to match desired labels and annotations",
      co_await PatchIfChanged(context, names::kRunnerSets, runner_set, std::move(updated)));
}

Task<Status> ScaleToZero(Context& context, RunnerSet runner_set, const Json& wanted) {
  Json updated = WithMergedMetadata(context.settings, runner_set, wanted);
  if (runner_set.replicas() != 0) updated["spec"].erase("replicas");
  if (runner_set.patch_id() != 0) updated["spec"]["patchID"] = 0;
  const Step patched =
      co_await PatchIfChanged(context, names::kRunnerSets, runner_set, std::move(updated));
  co_return context.LogIfFailed(
      "Failed to patch ephemeral runner set with 0 replicas and reset patch ID for the outdated "
      "runner set",
      patched.status());
}

Task<Step> DeleteRenamedListeners(Context& context, std::span<const Listener> listeners,
                                  const kube::Key& current) {
  Step step = Step::Continue();
  for (const Listener& listener : listeners) {
    if (listener.key() == current) continue;
    step = Next::Done();
    if (listener.IsBeingDeleted()) continue;
    context.log.Info("Deleting a listener left behind under a previous name");
    ARCSIM_CO_TRY(
        context.LogIfFailed("Failed to delete the listeners left behind under a previous name",
                            co_await context.DeleteIfExists(names::kListeners, listener.key())));
  }
  co_return step;
}

Task<Status> DeleteForRecreation(Context& context, const Listener& listener) {
  context.log.Info("Deleting AutoscalingListener to re-create with updated spec");
  co_return context.LogIfFailed("Failed to delete AutoscalingListener for re-creation",
                                co_await context.kube.Delete(names::kListeners, listener.key()));
}

Task<Status> StartStoppedListener(Context& context, Listener listener) {
  context.log.Info("Starting the stopped listener");
  co_return context.LogIfFailed("Failed to start the stopped listener",
                                co_await SetListenerPhase(context, listener, names::kRunning));
}

Task<Status> StopListeners(Context& context, std::span<const Listener> listeners) {
  context.log.Info("Autoscaling runner set is in outdated phase, stopping the listener");
  for (Listener listener : listeners) {
    if (listener.IsBeingDeleted() || listener.stopped()) continue;
    ARCSIM_CO_TRY(
        context.LogIfFailed("Failed to stop the listener for the outdated runner set",
                            co_await SetListenerPhase(context, listener, names::kStopped)));
  }
  co_return Status();
}

Task<Status> UpdateStoppedListener(Context& context, std::span<const Listener> listeners,
                                   Json wanted) {
  if (listeners.empty()) co_return Status();
  const kube::Key key = kube::Object(Share(wanted)).key();
  wanted["spec"]["phase"] = names::kStopped;
  Status written;
  if (const auto current = std::ranges::find(listeners, key, &Listener::key);
      current == listeners.end()) {
    written = (co_await context.Create(names::kListeners, wanted)).Ignoring(kube::kAlreadyExists);
  } else if (!current->IsBeingDeleted()) {
    Listener listener = *current;
    Json updated = WithMergedMetadata(context.settings, listener, wanted);
    updated["spec"] = At(wanted, "spec");
    if (ListenerSpecDiffers(listener, wanted) || At(updated, "metadata") != listener.metadata()) {
      written = (co_await PatchIfChanged(context, names::kListeners, listener, std::move(updated)))
                    .status();
    }
  }
  ARCSIM_CO_TRY(context.LogIfFailed(
      "Failed to update the stopped listener for the outdated runner set", written));
  co_return (co_await DeleteRenamedListeners(context, listeners, key)).status();
}

}  // namespace arcsim::scaleset::in_place
