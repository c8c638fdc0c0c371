#include "controller/scaleset/in_place/runner_set_operations.h"

#include <algorithm>
#include <functional>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/in_place/drift.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/failures.h"
#include "controller/scaleset/reconcilers/runner_registration.h"
#include "controller/scaleset/reconcilers/runner_set_operations.h"
#include "core/runtime/task_group.h"

namespace arcsim::scaleset::in_place {
namespace {

constexpr std::int64_t kRequestsAtOnce = 8;
constexpr Duration kRunnerIdGracePeriod = 60s;

struct Batch {
  std::function<Task<Status>(std::int64_t)> request;
  std::int64_t count = 0;
  Latch done;
  std::int64_t sent = 0;
  std::int64_t answered = 0;
  Failures failures = Failures();
};

Task<> SendBatchRequests(Batch& batch) {
  while (batch.sent < batch.count) {
    batch.failures.Add(co_await batch.request(batch.sent++));
    if (++batch.answered == batch.count) batch.done.Set();
  }
}

// Sends `request(0)` to `request(count - 1)`.
Task<Status> SendInBatches(Clock& clock, std::int64_t count,
                           std::function<Task<Status>(std::int64_t)> request) {
  Batch batch{std::move(request), count, Latch(clock)};
  TaskGroup workers(clock);
  for (std::int64_t n = 0; n < std::min(count, kRequestsAtOnce); ++n)
    workers.Spawn(SendBatchRequests(batch));
  if (count > 0) co_await batch.done.Wait();
  co_return batch.failures.status();
}

// Returns false if GitHub says that the runner has a job. One with no id keeps its registration
// finalizer, so that its own teardown looks the id up. `github` is made when it is first needed.
Task<Result<bool>> Retire(Context& context, const RunnerSet& runner_set, Runner runner,
                          GitHubClient& github) {
  if (runner.id() != 0) {
    if (!github) {
      ARCSIM_CO_ASSIGN(github, co_await context.github.ClientFor(runner_set.github()));
    }
    const Status removed = co_await RemoveRunnerIfKnown(*github, runner.id());
    if (removed.Is(actions::kJobStillRunning)) {
      context.log.Info("Runner is still running a job, skipping deletion");
      co_return false;
    }
    if (!removed.ok()) co_return removed;
    if (runner.HasFinalizer(names::kRegistrationFinalizer)) {
      ARCSIM_CO_TRY((co_await context.RemoveLastFinalizer(names::kRunners, runner,
                                                          names::kRegistrationFinalizer))
                        .WithContext("failed to remove the runner registration finalizer"));
    }
  }
  ARCSIM_CO_TRY(co_await context.DeleteIfExists(names::kRunners, runner.key()));
  co_return true;
}

Task<Status> WriteRunnerProxySecret(Context& context, const RunnerSet& runner_set) {
  Result<kube::Object> secret = co_await context.Get(kube::kSecrets, runner_set.proxy_key());
  ARCSIM_CO_TRY(secret.status().Ignoring(kube::kNotFound));
  ARCSIM_CO_ASSIGN(Json wanted, co_await WantedProxySecret(context, runner_set));
  if (!secret.ok()) co_return co_await context.Create(kube::kSecrets, std::move(wanted));
  Json updated = WithMergedMetadata(context.settings, *secret, wanted);
  updated["data"] = At(wanted, "data");
  co_return (co_await PatchIfChanged(context, kube::kSecrets, *secret, std::move(updated)))
      .status()
      .WithContext("failed to update ephemeralRunnerSet proxy secret");
}

}  // namespace

Task<Status> SyncRunnerProxySecret(Context& context, const RunnerSet& runner_set) {
  if (runner_set.github().proxy().is_null()) co_return Status();
  co_return context.LogIfFailed("Unable to reconcile ephemeralRunnerSet proxy secret",
                                co_await WriteRunnerProxySecret(context, runner_set));
}

Task<Step> AwaitProxySecretDeleted(Context& context, const RunnerSet& runner_set) {
  if (runner_set.github().proxy().is_null()) co_return Step::Continue();
  const Status found = (co_await context.Get(kube::kSecrets, runner_set.proxy_key())).status();
  if (found.Is(kube::kNotFound)) co_return Step::Continue();
  ARCSIM_CO_TRY(context.LogIfFailed("Unable to get ephemeralRunnerSet proxy secret", found));
  context.log.Info("Waiting for proxy secret to be deleted");
  co_return Next::After(1s);
}

Task<Status> CreateRunnersInBatches(Context& context, const RunnerSet& runner_set,
                                    std::int64_t count) {
  constexpr std::string_view kCreateFailed = "failed to make ephemeral runner";
  context.log.Info("Creating new ephemeral runners (scale up)");
  ARCSIM_CO_ASSIGN(const Json runner,
                   context.LogIfFailed(kCreateFailed, NewRunner(context.settings, runner_set)));
  const auto create = [&](std::int64_t /*n*/) { return context.Create(names::kRunners, runner); };
  co_return context.LogIfFailed(kCreateFailed,
                                co_await SendInBatches(context.clock, count, create));
}

Task<Status> DeleteRunnersInBatches(Context& context, std::vector<Runner> runners) {
  // DeleteIfExists keeps a reference to the key until it ends.
  std::vector<kube::Key> keys;
  std::ranges::transform(runners, std::back_inserter(keys), &Runner::key);
  const auto remove = [&](std::int64_t n) {
    return context.DeleteIfExists(names::kRunners, keys[n]);
  };
  co_return context.LogIfFailed("Failed to delete ephemeral runners",
                                co_await SendInBatches(context.clock, std::ssize(keys), remove));
}

Task<Result<Duration>> RetireIdleRunners(Context& context, const RunnerSet& runner_set,
                                         std::vector<Runner> live, std::int64_t limit) {
  const Time now = context.clock.Now();
  Duration wait{};
  Failures failures;
  GitHubClient github;
  for (const Runner& runner : live) {
    if (runner.HasJob(context.traits.busy_by_job_id)) continue;
    if (runner.id() == 0 && runner.created() + kRunnerIdGracePeriod > now) {
      const Duration remaining = runner.created() + kRunnerIdGracePeriod - now;
      wait = wait == 0s ? remaining : std::min(wait, remaining);
      continue;
    }
    const Result<bool> retired = co_await Retire(context, runner_set, runner, github);
    failures.Add(retired.status());
    if (retired.Is(actions::kRateLimited)) break;
    if (retired.ok() && *retired && --limit == 0) break;
  }
  ARCSIM_CO_TRY(context.LogIfFailed("Failed to remove ephemeral runners from the service",
                                    failures.status()));
  co_return limit == 0 ? 0s : wait;
}

}  // namespace arcsim::scaleset::in_place
