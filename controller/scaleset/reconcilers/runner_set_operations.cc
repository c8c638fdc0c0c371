#include "controller/scaleset/reconcilers/runner_set_operations.h"

#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/access/proxy_config.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/failures.h"

namespace arcsim::scaleset {
namespace {

constexpr std::string_view kRunnerCleanupFailed = "Failed to clean up EphemeralRunners";

Task<Status> CreateProxySecretIfMissing(Context& context, const RunnerSet& runner_set) {
  const Result<kube::Object> secret = co_await context.Get(kube::kSecrets, runner_set.proxy_key());
  if (!secret.Is(kube::kNotFound)) co_return secret.status();
  ARCSIM_CO_ASSIGN(Json wanted, co_await WantedProxySecret(context, runner_set));
  co_return (co_await context.kube.Create(kube::kSecrets, std::move(wanted))).status();
}

Task<Status> CreateRunners(Context& context, const RunnerSet& runner_set, std::int64_t count) {
  ARCSIM_CO_ASSIGN(const Json runner, NewRunner(context.settings, runner_set));
  Failures failures;
  for (std::int64_t made = 0; made < count; ++made) {
    failures.Add((co_await context.kube.Create(names::kRunners, runner)).status());
  }
  co_return failures.status();
}

Task<Status> DeleteRunners(Context& context, std::vector<Runner> runners) {
  Failures failures;
  for (const Runner& runner : runners) {
    failures.Add(co_await context.DeleteIfExists(names::kRunners, runner.key()));
  }
  co_return failures.status();
}

// Goes through `runners` until `limit` of them are gone. One that GitHub says has a job is skipped.
Task<Status> UnregisterAndDelete(Context& context, actions::Client& github,
                                 std::vector<Runner> runners, std::int64_t limit) {
  Failures failures;
  for (const Runner& runner : runners) {
    Status removed = co_await github.RemoveRunner(runner.id());
    if (removed.Is(actions::kJobStillRunning)) {
      context.log.Info("Runner is still running a job, skipping deletion");
      continue;
    }
    if (removed.ok()) removed = co_await context.DeleteIfExists(names::kRunners, runner.key());
    failures.Add(removed);
    if (removed.ok() && --limit == 0) break;
  }
  co_return failures.status();
}

Task<Status> DeleteEndedThenLive(Context& context, const RunnerSet& runner_set,
                                 std::vector<Runner> ended, std::vector<Runner> live) {
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to delete ephemeral runners",
                                    co_await DeleteRunners(context, std::move(ended))));
  if (live.empty()) co_return Status();
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   co_await context.github.ClientFor(runner_set.github()));
  const std::int64_t all = std::ssize(live);
  co_return context.LogIfFailed(
      "Failed to remove ephemeral runners from the service",
      co_await UnregisterAndDelete(context, *github, std::move(live), all));
}

}  // namespace

Task<Status> AddFinalizer(Context& context, RunnerSet& runner_set, std::string_view name) {
  co_return context.LogIfFailed(
      "Failed to update ephemeral runner set with finalizer added",
      co_await context.AddFinalizer(names::kRunnerSets, runner_set, name));
}

Task<Status> RemoveFinalizer(Context& context, RunnerSet& runner_set, std::string_view name) {
  co_return context.LogIfFailed(
      "Failed to update ephemeral runner set with removed finalizer",
      co_await context.RemoveLastFinalizer(names::kRunnerSets, runner_set, name));
}

Next WaitForScaleSetTeardown(const Context& context) {
  context.log.Info(
      "ephemeral runner set is outdated, waiting for autoscaling runner set to remove it");
  return Next::Done();
}

Task<Status> UpdateStatus(Context& context, const RunnerSet& runner_set, std::string_view phase,
                          RunnerCounts counts) {
  Json status = counts.ToStatus("currentReplicas");
  status["phase"] = phase;
  Json patch = runtime::SettingFields(runner_set, "status", status);
  // The CRD requires this field, and a first patch of the phase alone would otherwise lack it.
  if (context.traits.scale_set_phases) patch["status"]["currentReplicas"] = counts.total;
  const Result<kube::Object> patched =
      co_await context.kube.PatchStatus(names::kRunnerSets, runner_set.key(), std::move(patch));
  co_return context.LogIfFailed("Failed to update status with current runners count",
                                patched.status());
}

Status PublishRunnerCounts(Context& context, const RunnerSet& runner_set,
                           const RunnerCounts& counts) {
  if (!context.settings.publishes_gauges() || context.traits.gauges_follow_runner_phase) return {};
  return context.LogIfFailed("Github Config URL is invalid",
                             context.gauges.SetRunners(runner_set, counts));
}

Task<Result<Json>> WantedProxySecret(Context& context, const RunnerSet& runner_set) {
  ARCSIM_CO_ASSIGN(const actions::ProxySettings proxy,
                   (co_await ResolveProxy(runner_set.github().proxy(),
                                          LoginsFromSecrets(context.kube, runner_set.ns())))
                       .WithContext("failed to convert proxy config to secret data"));
  co_return NewProxySecret(runner_set.proxy_key(), runner_set, ScaleSetKeyOf(runner_set), proxy);
}

Task<Status> EnsureProxySecret(Context& context, const RunnerSet& runner_set) {
  co_return context.LogIfFailed("Unable to create ephemeralRunnerSet proxy secret",
                                co_await CreateProxySecretIfMissing(context, runner_set));
}

Task<Status> DeleteProxySecret(Context& context, const RunnerSet& runner_set) {
  const Status deleted = co_await context.DeleteIfExists(kube::kSecrets, runner_set.proxy_key());
  co_return context.LogIfFailed(kRunnerCleanupFailed,
                                deleted.WithContext("failed to delete proxy secret"));
}

Task<Status> ScaleUp(Context& context, const RunnerSet& runner_set, std::int64_t count) {
  context.log.Info("Creating new ephemeral runners (scale up)");
  co_return context.LogIfFailed("failed to make ephemeral runner",
                                co_await CreateRunners(context, runner_set, count));
}

Task<Status> ScaleDown(Context& context, const RunnerSet& runner_set, RunnerCounts counts,
                       std::vector<Runner> idle, std::int64_t count) {
  constexpr std::string_view kScaleDownFailed = "failed to delete idle runners";
  context.log.Info("Deleting ephemeral runners (scale down)");
  if (counts.pending + counts.running == 0) co_return Status();
  const Result<GitHubClient> github =
      (co_await context.github.ClientFor(runner_set.github()))
          .WithContext("failed to create actions client for ephemeral runner replica set");
  ARCSIM_CO_TRY(context.LogIfFailed(kScaleDownFailed, github.status()));
  co_return context.LogIfFailed(
      kScaleDownFailed, co_await UnregisterAndDelete(context, **github, std::move(idle), count));
}

Task<> DeleteFinishedRunners(Context& context, std::vector<Runner> finished) {
  std::ignore = context.LogIfFailed("failed to cleanup finished ephemeral runners",
                                    co_await DeleteRunners(context, std::move(finished)));
}

Task<Status> DeleteAllRunners(Context& context, const RunnerSet& runner_set,
                              std::vector<Runner> ended, std::vector<Runner> live) {
  const Status deleted =
      co_await DeleteEndedThenLive(context, runner_set, std::move(ended), std::move(live));
  if (deleted.ok()) context.log.Info("Waiting for resources to be deleted");
  co_return context.LogIfFailed(kRunnerCleanupFailed, deleted);
}

}  // namespace arcsim::scaleset
