#include "controller/scaleset/reconcilers/runner_set_reconciler.h"

#include <exception>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/panic.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/access/proxy_config.h"
#include "controller/scaleset/objects/runner_objects.h"

namespace arcsim::scaleset {

RunnerSetReconciler::RunnerSetReconciler(Context& context)
    : context_(context),
      owner_of_(runtime::ByController(names::kRunnerSets)),
      nothing_(context.traits.busy_by_job_id) {
  context.manager.CacheOf(names::kRunners).OnChange([this](const kube::Change& change) {
    Follow(change);
  });
}

Task<Step> RunnerSetReconciler::Reconcile(RunnerSet runner_set) {
  if (runner_set.IsBeingDeleted()) co_return co_await Finalize(runner_set);
  if (!runner_set.HasFinalizer(names::kRunnerFinalizer)) {
    co_return Then(context_.Logged(
        "Failed to update ephemeral runner set with finalizer added",
        co_await context_.AddFinalizer(names::kRunnerSets, runner_set, names::kRunnerFinalizer)));
  }
  if (context_.traits.scale_set_phases && runner_set.phase() == names::kOutdated) {
    context_.log.Info(
        "ephemeral runner set is outdated, waiting for autoscaling runner set to remove it");
    co_return Next::Done();
  }
  if (!runner_set.github().proxy().is_null()) {
    ARCSIM_CO_TRY(context_.Logged("Unable to create ephemeralRunnerSet proxy secret",
                                  co_await EnsureProxySecret(runner_set)));
  }

  const RunnerTally& tally = TallyOf(runner_set);
  const Census census{tally.counts(), tally.Count(RunnerState::kOutdated) > 0};
  if (context_.settings.metrics_address != "0") {
    const Status published = context_.gauges.SetRunners(runner_set, census.counts);
    if (!context_.Logged("Github Config URL is invalid", published).ok()) co_return Next::Done();
  }
  // A patch that has already led to a runner is not acted on twice: runners that have finished
  // since then were part of the number that it asked for.
  const bool acted_on =
      runner_set.patch_id() != 0 && runner_set.patch_id() == tally.latest_patch_id();
  if (acted_on) co_return Then(co_await Report(runner_set, census));
  co_return Then(co_await ScaleAndSweep(runner_set, census));
}

Task<Step> RunnerSetReconciler::Finalize(RunnerSet& runner_set) {
  constexpr std::string_view kCleanupFailed = "Failed to clean up EphemeralRunners";
  if (!runner_set.HasFinalizer(names::kRunnerFinalizer)) co_return Next::Done();
  if (!TallyOf(runner_set).empty()) {
    ARCSIM_CO_TRY(context_.Logged(kCleanupFailed, co_await RetireAll(runner_set)));
    context_.log.Info("Waiting for resources to be deleted");
    co_return Next::Done();
  }
  if (!runner_set.github().proxy().is_null()) {
    const Status deleted = co_await context_.kube.Delete(kube::kSecrets, runner_set.proxy_key());
    ARCSIM_CO_TRY(context_.Logged(
        kCleanupFailed,
        deleted.Ignoring(kube::kNotFound).WithContext("failed to delete proxy secret")));
  }
  const Status released =
      co_await context_.RemoveFinalizer(names::kRunnerSets, runner_set, names::kRunnerFinalizer);
  co_return Then(context_.Logged("Failed to update ephemeral runner set with removed finalizer",
                                 released.Ignoring(kube::kNotFound)));
}

Task<Status> RunnerSetReconciler::RetireAll(const RunnerSet& runner_set) {
  const RunnerTally& tally = TallyOf(runner_set);
  std::vector<Runner> live = tally.In({RunnerState::kPending, RunnerState::kRunning});
  std::vector<Runner> ended =
      tally.In({RunnerState::kFinished, RunnerState::kFailed, RunnerState::kOutdated});
  ARCSIM_CO_TRY(context_.Logged("Failed to delete ephemeral runners",
                                co_await DeleteRunners(std::move(ended))));
  if (live.empty()) co_return Status();
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   co_await context_.github.ClientFor(runner_set.github()));
  const std::int64_t all = std::ssize(live);
  co_return context_.Logged("Failed to remove ephemeral runners from the service",
                            co_await Retire(*github, std::move(live), all));
}

Task<Status> RunnerSetReconciler::EnsureProxySecret(const RunnerSet& runner_set) {
  const Result<kube::Object> secret = co_await context_.Get(kube::kSecrets, runner_set.proxy_key());
  if (!secret.Is(kube::kNotFound)) co_return secret.status();
  ARCSIM_CO_ASSIGN(const actions::ProxySettings proxy,
                   (co_await ResolveProxy(runner_set.github().proxy(),
                                          LoginsFromSecrets(context_.kube, runner_set.ns())))
                       .WithContext("failed to convert proxy config to secret data"));
  const kube::Key scale_set{runner_set.label(names::kScaleSetNamespaceLabel),
                            runner_set.label(names::kScaleSetNameLabel)};
  Json wanted = NewProxySecret(runner_set.proxy_key(), runner_set, scale_set, proxy);
  co_return (co_await context_.kube.Create(kube::kSecrets, std::move(wanted))).status();
}

// Finished runners are deleted last, however the rest ends: ARC defers it, so even a panic does not
// prevent it.
Task<Status> RunnerSetReconciler::ScaleAndSweep(RunnerSet& runner_set, Census census) {
  std::vector<Runner> finished = TallyOf(runner_set).In({RunnerState::kFinished});
  Status outcome;
  std::exception_ptr panic;
  try {
    outcome = co_await Scale(runner_set, census.counts);
    if (outcome.ok()) outcome = co_await Report(runner_set, census);
  } catch (const runtime::Panic&) {
    panic = std::current_exception();
  }
  std::ignore = context_.Logged("failed to cleanup finished ephemeral runners",
                                co_await DeleteRunners(std::move(finished)));
  if (panic) std::rethrow_exception(panic);
  co_return outcome;
}

Task<Status> RunnerSetReconciler::Scale(const RunnerSet& runner_set, RunnerCounts counts) {
  const std::int64_t surplus = counts.total - runner_set.replicas();
  if (surplus < 0) {
    context_.log.Info("Creating new ephemeral runners (scale up)");
    co_return context_.Logged("failed to make ephemeral runner",
                              co_await CreateRunners(runner_set, -surplus));
  }
  // With any other patch id jobs are still about, and the surplus will go as they finish.
  if (surplus == 0 || runner_set.patch_id() != 0) co_return Status();
  context_.log.Info("Deleting ephemeral runners (scale down)");
  if (counts.pending + counts.running == 0) co_return Status();

  constexpr std::string_view kScaleDownFailed = "failed to delete idle runners";
  std::vector<Runner> idle = TallyOf(runner_set).Idle();
  ARCSIM_CO_ASSIGN(
      const GitHubClient github,
      context_.Logged(
          kScaleDownFailed,
          (co_await context_.github.ClientFor(runner_set.github()))
              .WithContext("failed to create actions client for ephemeral runner replica set")));
  co_return context_.Logged(kScaleDownFailed, co_await Retire(*github, std::move(idle), surplus));
}

Task<Status> RunnerSetReconciler::CreateRunners(const RunnerSet& runner_set, std::int64_t count) {
  ARCSIM_CO_ASSIGN(const Json runner, NewRunner(context_.settings, runner_set));
  Failures failures;
  for (std::int64_t made = 0; made < count; ++made) {
    failures.Add((co_await context_.kube.Create(names::kRunners, runner)).status());
  }
  co_return failures.status();
}

Task<Status> RunnerSetReconciler::Retire(actions::Client& github, std::vector<Runner> runners,
                                         std::int64_t limit) {
  Failures failures;
  for (const Runner& runner : runners) {
    Status retired = co_await github.RemoveRunner(runner.id());
    if (retired.Is(actions::kJobStillRunning)) {
      context_.log.Info("Runner is still running a job, skipping deletion");
      continue;
    }
    if (retired.ok()) {
      retired =
          (co_await context_.kube.Delete(names::kRunners, runner.key())).Ignoring(kube::kNotFound);
    }
    failures.Add(retired);
    if (retired.ok() && --limit == 0) break;
  }
  co_return failures.status();
}

Task<Status> RunnerSetReconciler::DeleteRunners(std::vector<Runner> runners) {
  Failures failures;
  for (const Runner& runner : runners) {
    failures.Add(
        (co_await context_.kube.Delete(names::kRunners, runner.key())).Ignoring(kube::kNotFound));
  }
  co_return failures.status();
}

Task<Status> RunnerSetReconciler::Report(RunnerSet& runner_set, Census census) {
  const bool phased = context_.traits.scale_set_phases;
  std::string_view phase = runner_set.phase();
  if (phased && phase.empty()) phase = names::kRunning;
  if (phased && census.any_outdated) phase = names::kOutdated;
  if (census.counts == runner_set.counts() && phase == runner_set.phase()) co_return Status();

  Json status = census.counts.ToStatus("currentReplicas");
  status["phase"] = phase;
  Json patch = runtime::SettingFields(runner_set, "status", status);
  // The CRD requires it, and a first patch of the phase alone would otherwise lack it.
  if (phased) patch["status"]["currentReplicas"] = census.counts.total;
  co_return context_
      .Logged("Failed to update status with current runners count",
              co_await context_.kube.PatchStatus(names::kRunnerSets, runner_set.key(),
                                                 std::move(patch)))
      .status();
}

void RunnerSetReconciler::Follow(const kube::Change& change) {
  const auto owner = [&](const std::optional<kube::Object>& runner) {
    return runner ? kube::Key{runner->ns(), owner_of_(*runner)} : kube::Key();
  };
  const kube::Key before = owner(change.before);
  const kube::Key after = owner(change.after);
  if (!before.name.empty()) {
    RunnerTally& tally = tallies_.at(before);
    tally.Remove(Runner(*change.before));
    if (tally.empty() && after != before) tallies_.erase(before);
  }
  if (!after.name.empty()) {
    tallies_.try_emplace(after, nothing_).first->second.Add(Runner(*change.after));
  }
}

const RunnerTally& RunnerSetReconciler::TallyOf(const RunnerSet& runner_set) const {
  const auto found = tallies_.find(runner_set.key());
  return found == tallies_.end() ? nothing_ : found->second;
}

}  // namespace arcsim::scaleset
