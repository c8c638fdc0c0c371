#include "controller/scaleset/reconcilers/runner_pod.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/runner_registration.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

constexpr std::int64_t kOutdatedExitCode = 7;
constexpr Duration kExistingPodWait = 5s;
constexpr Duration kQuotaRetry = 30s;
// A JIT config that has not been used by then is about to lapse.
constexpr Duration kQuotaPatience = 10min;

// Puts a runner in a phase that it never leaves, and takes it off GitHub.
Task<Status> EndRunner(Context& context, Runner& runner, std::string_view phase, std::string reason,
                       std::string message) {
  const Json status = {{"phase", phase}, {"reason", reason}, {"message", message}};
  Status ended = (co_await context.PatchStatus(names::kRunners, runner, status))
                     .WithContext("failed to update ephemeral runner status Phase/Message");
  if (ended.ok()) {
    ended = (co_await UnregisterRunner(context, runner))
                .WithContext("failed to remove the runner from service");
  }
  co_return context.Logged(std::string("Failed to set ephemeral runner to phase ").append(phase),
                           ended);
}

Task<Step> WaitForQuota(Context& context, const Runner& runner, Status refusal) {
  if (context.clock.Now() <= runner.created() + kQuotaPatience) {
    context.log.Error("Resource quota is exceeded; requeue in 30s to retry pod creation", refusal);
    co_return Next::After(kQuotaRetry);
  }
  context.log.Error(
      "Failed to create a pod due to resource quota exceeded and the ephemeral runner "
      "is about to expire; re-creating the ephemeral runner",
      refusal);
  co_return Then(context.Logged("Failed to delete the ephemeral runner",
                                co_await context.kube.Delete(names::kRunners, runner.key())));
}

Json ConditionOf(const Pod& pod, bool ready) {
  return {{"ready", ready},
          {"reason", runtime::OmitEmpty(pod.reason())},
          {"message", runtime::OmitEmpty(pod.message())}};
}

Task<Status> MirrorPodPhase(Context& context, Runner& runner, const Pod& pod) {
  if (pod.phase() == names::kSucceeded || pod.phase() == names::kFailed) co_return Status();
  const bool follows = context.traits.ready_follows_pod;
  const bool ready = follows ? pod.ready() : runner.ready() || pod.phase() == names::kRunning;
  if (runner.phase() == pod.phase() && (!follows || ready == runner.ready())) co_return Status();
  Json status = ConditionOf(pod, ready);
  status["phase"] = pod.phase();
  co_return (co_await context.PatchStatus(names::kRunners, runner, status))
      .WithContext(follows ? "failed to update runner status for Phase/Reason/Message/Ready"
                           : "failed to update runner status for Phase/Reason/Message");
}

// The next pod will have the same JIT config.
Task<Status> DeletePodAndCount(Context& context, Runner& runner, const Pod& pod) {
  context.log.Info("Deleting the ephemeral runner pod");
  ARCSIM_CO_TRY((co_await context.DeleteOnce(kube::kPods, pod))
                    .Ignoring(kube::kNotFound)
                    .WithContext("failed to delete pod with status failed"));
  Json status = ConditionOf(pod, false);
  status["failures"][pod.uid()] =
      context.traits.failed_pod_backoff ? Json(FormatTime(context.clock.Now())) : Json(true);
  co_return (co_await context.PatchStatus(names::kRunners, runner, status))
      .WithContext("failed to update ephemeral runner status: failed attempts");
}

Task<Status> ReplacePod(Context& context, Runner& runner, const Pod& pod) {
  co_return context.Logged("Failed to delete runner pod on failure",
                           co_await DeletePodAndCount(context, runner, pod));
}

// A runner that has taken a job has spent its JIT config, so another pod would be of no use.
Task<Status> ReplacePodOrRunner(Context& context, Runner& runner, const Pod& pod) {
  if (!context.traits.deletes_runner_that_failed_job ||
      !runner.HasJob(context.traits.busy_by_job_id)) {
    co_return co_await ReplacePod(context, runner, pod);
  }
  context.log.Error(
      "Ephemeral runner either has faulty entrypoint or something external killing "
      "the runner: ephemeral runner has a job assigned, but the pod has failed");
  ARCSIM_CO_TRY(context.Logged(
      "Failed to delete the ephemeral runner that has a job assigned but the pod has failed",
      co_await context.kube.Delete(names::kRunners, runner.key())));
  std::ignore = context.Logged("Failed to remove the runner from the service",
                               co_await UnregisterRunner(context, runner));
  co_return Status();
}

Task<Status> HandleCleanExit(Context& context, Runner& runner, const Pod& pod) {
  if (context.traits.asks_github_after_exit) {
    ARCSIM_CO_ASSIGN(const bool registered,
                     context.Logged("Failed to check if runner is registered with the service",
                                    co_await IsRegistered(context, runner)));
    if (registered) {
      context.log.Info(
          "Ephemeral runner pod has finished, but the runner still exists in the "
          "service. Deleting the pod to restart it.");
      co_return co_await ReplacePod(context, runner, pod);
    }
  }
  if (context.traits.deletes_finished_runner) {
    context.log.Info("Ephemeral runner has finished successfully, deleting ephemeral runner");
    co_return context.Logged("Failed to delete ephemeral runner after successful completion",
                             co_await context.kube.Delete(names::kRunners, runner.key()));
  }
  context.log.Info("Ephemeral runner has finished successfully");
  const Json status = {{"phase", names::kSucceeded}};
  co_return context.Logged(
      "Failed to mark ephemeral runner as finished",
      (co_await context.PatchStatus(names::kRunners, runner, status))
          .WithContext("failed to update ephemeral runner with status finished"));
}

Task<Status> HandleExit(Context& context, Runner& runner, const Pod& pod, std::int64_t code) {
  if (code == 0) return HandleCleanExit(context, runner, pod);
  if (code == kOutdatedExitCode && context.traits.outdated_runners) {
    context.log.Info("Updating ephemeral runner status to Outdated");
    return EndRunner(context, runner, names::kOutdated, "Outdated", "Runner is deprecated");
  }
  if (context.traits.handles_every_failed_pod && pod.phase() == names::kFailed) {
    context.log.Error(
        "Ephemeral runner container has failed, and runner container termination exit "
        "code is non-zero: ephemeral runner container has failed, with runner "
        "container exit code non-zero");
  } else {
    context.log.Info("Ephemeral runner container failed");
  }
  return ReplacePodOrRunner(context, runner, pod);
}

}  // namespace

Task<Step> CreateRunnerPod(Context& context, Runner& runner, const kube::Object& jit_secret) {
  if (!context.traits.failed_pod_backoff && runner.failure_count() > kMaxPodFailures) {
    context.log.Info("EphemeralRunner has failed more than 5 times. Marking it as failed");
    co_return Then(co_await EndRunner(context, runner, names::kFailed, "TooManyPodFailures",
                                      "Pod has failed to start more than 5 times: "));
  }
  const Status created = (co_await context.kube.Create(
                              kube::kPods, NewRunnerPod(context.settings, runner, jit_secret)))
                             .status();
  if (created.ok()) {
    context.log.Info("Created ephemeral runner pod");
    co_return Next::Done();
  }
  context.log.Error("Failed to create pod resource for ephemeral runner.", created);
  if (created.Is(kube::kAlreadyExists) && context.traits.waits_for_existing_pod) {
    context.log.Info("Runner pod already exists. Waiting for the pod event to be received");
    co_return Next::After(kExistingPodWait);
  }
  if (!created.Is(kube::kInvalid) && !created.Is(kube::kForbidden)) {
    co_return context.Logged("Failed to create the pod", created);
  }
  if (context.traits.retries_on_quota && created.Is(kube::kForbidden) &&
      Contains(created.message(), "exceeded quota:")) {
    co_return co_await WaitForQuota(context, runner, created);
  }
  context.log.Error("Failed to create a pod due to unrecoverable failure", created);
  co_return Then(co_await EndRunner(context, runner, names::kFailed, "InvalidPod",
                                    "Failed to create the pod: " + created.message()));
}

Task<Status> FollowRunnerPod(Context& context, Runner& runner, const Pod& pod) {
  const std::optional<std::int64_t> exit_code = pod.ExitCodeOf(names::kRunnerContainer);
  const bool failed = pod.phase() == names::kFailed;
  if (failed && !exit_code && context.traits.handles_every_failed_pod) {
    context.log.Info(
        "Runner container does not have state set, deleting pod as failed so it can be restarted");
    co_return co_await ReplacePodOrRunner(context, runner, pod);
  }
  if (!failed && context.traits.replaces_pod_on_init_failure && pod.has_failed_init_container()) {
    context.log.Info(
        "Pod has a failed init container, deleting pod as failed so it can be restarted");
    co_return co_await ReplacePodOrRunner(context, runner, pod);
  }
  if (pod.StatusOf(names::kRunnerContainer).is_null()) {
    context.log.Info("Waiting for runner container status to be available");
    co_return Status();
  }
  if (exit_code) co_return co_await HandleExit(context, runner, pod, *exit_code);
  if (failed && pod.evicted()) co_return co_await ReplacePod(context, runner, pod);
  co_return co_await MirrorPodPhase(context, runner, pod);
}

}  // namespace arcsim::scaleset
