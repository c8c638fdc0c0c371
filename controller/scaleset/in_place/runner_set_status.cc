#include "controller/scaleset/in_place/runner_set_status.h"

#include <algorithm>
#include <functional>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"

namespace arcsim::scaleset::in_place {
namespace {

// Reads the runner set and patches in the status fields that `fields_for` gives, on condition that
// it has not changed since. As with client-go's RetryOnConflict, there are four attempts.
Task<Status> PatchLiveStatus(Context& context, kube::Key key,
                             std::function<Task<Result<Json>>(RunnerSet)> fields_for) {
  for (Duration pause = 10ms;; pause *= 5) {
    ARCSIM_CO_ASSIGN(const kube::Object live, co_await context.kube.Get(names::kRunnerSets, key));
    ARCSIM_CO_ASSIGN(const Json fields, co_await fields_for(RunnerSet(live)));
    Json patch = runtime::SettingFields(live, "status", fields);
    if (patch.empty()) co_return Status();
    patch["metadata"]["resourceVersion"] = live.resource_version();
    const Status patched =
        (co_await context.kube.PatchStatus(names::kRunnerSets, key, std::move(patch))).status();
    if (!patched.Is(kube::kConflict) || pause > 250ms) co_return patched;
    co_await context.clock.Sleep(pause);
  }
}

Task<Result<Json>> StatusAtRevision(Context& context, RunnerSet live, std::int64_t revision) {
  Json fields = Json::object();
  if (live.applied_revision() < revision) {
    fields = {{"appliedActionableRevision", revision}, {"finishedRunnerCleanupPatchID", nullptr}};
  }
  ARCSIM_CO_ASSIGN(const kube::ObjectList runners,
                   (co_await context.kube.List(names::kRunners, {.ns = live.ns()}))
                       .WithContext("failed to list child ephemeral runners"));
  const auto owner_of = runtime::ByController(names::kRunnerSets);
  const bool outdated = std::ranges::any_of(runners.items, [&](const kube::Object& object) {
    const Runner runner(object);
    return owner_of(runner) == live.name() && !runner.IsBeingDeleted() &&
           runner.phase() == names::kOutdated &&
           !IsFromEarlierRevision(runner, std::max(live.applied_revision(), revision));
  });
  fields["phase"] = outdated ? names::kOutdated : names::kRunning;
  co_return fields;
}

Task<Result<Json>> StatusAfterCleanup(std::int64_t patch_id) {
  co_return Json::object({{"finishedRunnerCleanupPatchID", runtime::OmitEmpty(patch_id)}});
}

}  // namespace

bool IsFromEarlierRevision(const Runner& runner, std::int64_t applied_revision) {
  return runner.revision() < applied_revision;
}

Task<Status> RecordPhase(Context& context, RunnerSet& runner_set, bool outdated) {
  if (!outdated && !runner_set.phase().empty()) co_return Status();
  const Json status = {{"phase", outdated ? names::kOutdated : names::kRunning}};
  co_return context.LogIfFailed(
      "Failed to update EphemeralRunnerSet status",
      co_await context.PatchStatus(names::kRunnerSets, runner_set, status));
}

Task<Status> RecordRevisionApplied(Context& context, const RunnerSet& runner_set) {
  const auto fields_for = [&](RunnerSet live) {
    return StatusAtRevision(context, std::move(live), runner_set.revision());
  };
  co_return context.LogIfFailed(
      "Failed to update EphemeralRunnerSet applied actionable revision status",
      co_await PatchLiveStatus(context, runner_set.key(), fields_for));
}

Task<Status> RecordCleanup(Context& context, const RunnerSet& runner_set) {
  const auto fields_for = [&](const RunnerSet& /*live*/) {
    return StatusAfterCleanup(runner_set.patch_id());
  };
  co_return context.LogIfFailed("failed to update finished runner cleanup patch ID status",
                                co_await PatchLiveStatus(context, runner_set.key(), fields_for));
}

Task<Result<bool>> WasCleanedUpForThisPatch(Context& context, const RunnerSet& runner_set) {
  if (runner_set.patch_id() == 0) co_return false;
  ARCSIM_CO_ASSIGN(const kube::Object live,
                   (co_await context.kube.Get(names::kRunnerSets, runner_set.key()))
                       .WithContext("failed to read EphemeralRunnerSet without the cache"));
  if (RunnerSet(live).cleanup_patch_id() != runner_set.patch_id()) co_return false;
  context.log.Info(
      "Skipping scale up until listener publishes a fresh desired state after finished runner "
      "cleanup");
  co_return true;
}

}  // namespace arcsim::scaleset::in_place
