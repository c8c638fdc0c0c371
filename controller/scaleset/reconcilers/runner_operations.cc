#include "controller/scaleset/reconcilers/runner_operations.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/objects/runner_objects.h"
#include "controller/scaleset/reconcilers/runner_registration.h"

namespace arcsim::scaleset {
namespace {

constexpr Duration kExistingPodWait = 5s;
constexpr Duration kQuotaRetry = 30s;
constexpr std::string_view kAddingFinalizerFailed = "Failed to update with finalizer set";

Task<Status> SetFinalPhase(Context& context, Unregistration& unregistration, Runner& runner,
                           std::string_view phase, std::string reason, std::string message) {
  const Json status = {{"phase", phase}, {"reason", reason}, {"message", message}};
  Status ended = (co_await context.PatchStatus(names::kRunners, runner, status))
                     .WithContext("failed to update ephemeral runner status Phase/Message");
  if (ended.ok()) ended = co_await unregistration.WhenGivenUp(runner);
  co_return context.LogIfFailed(
      std::string("Failed to set ephemeral runner to phase ").append(phase), ended);
}

Json RunnerStatusFor(const Pod& pod, bool ready) {
  return {{"ready", ready},
          {"reason", runtime::OmitEmpty(pod.reason())},
          {"message", runtime::OmitEmpty(pod.message())}};
}

std::string_view RunnerPhaseFor(const Context& context, const Runner& runner, const Pod& pod) {
  if (!context.traits.runner_phase_follows_job) return pod.phase();
  const bool busy = runner.HasJob(context.traits.busy_by_job_id);
  return busy || runner.phase() == names::kRunning ? names::kRunning : names::kPending;
}

Task<Status> DeletePodAndRecordFailure(Context& context, Runner& runner, const Pod& pod) {
  context.log.Info("Deleting the ephemeral runner pod");
  ARCSIM_CO_TRY((co_await context.DeleteRunnerObject(kube::kPods, pod))
                    .Ignoring(kube::kNotFound)
                    .WithContext("failed to delete pod with status failed"));
  Json status = RunnerStatusFor(pod, false);
  status["failures"][pod.uid()] =
      context.traits.failed_pod_backoff ? Json(FormatTime(context.clock.Now())) : Json(true);
  co_return (co_await context.PatchStatus(names::kRunners, runner, status))
      .WithContext("failed to update ephemeral runner status: failed attempts");
}

}  // namespace

Task<Status> AddBothFinalizers(Context& context, Runner& runner) {
  Json patch =
      runtime::AddingFinalizers(runner, {names::kRunnerFinalizer, names::kRegistrationFinalizer});
  co_return context.LogIfFailed(kAddingFinalizerFailed,
                                co_await context.Patch(names::kRunners, runner, std::move(patch)));
}

Task<Status> AddNextFinalizer(Context& context, Runner& runner) {
  if (!context.traits.adds_runner_finalizer_first &&
      !runner.HasFinalizer(names::kRegistrationFinalizer)) {
    ARCSIM_CO_TRY(context.LogIfFailed(
        kAddingFinalizerFailed,
        co_await context.AddFinalizer(names::kRunners, runner, names::kRegistrationFinalizer)));
    if (runner.HasFinalizer(names::kRunnerFinalizer)) co_return Status();
  }
  const std::string_view next = runner.HasFinalizer(names::kRunnerFinalizer)
                                    ? names::kRegistrationFinalizer
                                    : names::kRunnerFinalizer;
  co_return context.LogIfFailed(kAddingFinalizerFailed,
                                co_await context.AddFinalizer(names::kRunners, runner, next));
}

Task<Status> CreateRunnerPod(Context& context, const Runner& runner,
                             const kube::Object& jit_secret) {
  const Status created =
      co_await context.Create(kube::kPods, NewRunnerPod(context.settings, runner, jit_secret));
  if (created.ok()) context.log.Info("Created ephemeral runner pod");
  co_return context.LogIfFailed("Failed to create pod resource for ephemeral runner.", created);
}

Task<Status> CopyPodStatus(Context& context, Runner& runner, const Pod& pod,
                           const kube::Object& jit_secret) {
  if (pod.phase() == names::kSucceeded || pod.phase() == names::kFailed) co_return Status();
  const bool follows = context.traits.ready_follows_pod;
  const bool ready = follows ? pod.ready() : runner.ready() || pod.phase() == names::kRunning;
  const std::string_view phase = RunnerPhaseFor(context, runner, pod);
  const bool lacks_id = context.traits.records_runner_id_with_pod && runner.id() == 0;
  if (runner.phase() == phase && (!follows || ready == runner.ready()) && !lacks_id)
    co_return Status();
  Json status = RunnerStatusFor(pod, ready);
  status["phase"] = phase;
  if (lacks_id) {
    ARCSIM_CO_ASSIGN(status["runnerId"], RunnerIdIn(jit_secret));
    status["runnerName"] = kube::SecretValue(jit_secret, "runnerName").value_or("");
  }
  co_return (co_await context.PatchStatus(names::kRunners, runner, status))
      .WithContext(follows ? "failed to update runner status for Phase/Reason/Message/Ready"
                           : "failed to update runner status for Phase/Reason/Message");
}

Task<Status> DeleteFailedPod(Context& context, Runner& runner, const Pod& pod) {
  co_return context.LogIfFailed("Failed to delete runner pod on failure",
                                co_await DeletePodAndRecordFailure(context, runner, pod));
}

Task<Result<bool>> CheckRegisteredAfterExit(Context& context, const Runner& runner) {
  const Result<bool> registered = co_await IsRegistered(context, runner);
  if (registered.ok() && *registered) {
    context.log.Info(
        "Ephemeral runner pod has finished, but the runner still exists in the service. Deleting "
        "the pod to restart it.");
  }
  co_return context.LogIfFailed("Failed to check if runner is registered with the service",
                                registered);
}

void LogPodFailure(const Context& context, const Pod& pod, PodFailure failure) {
  if (failure == PodFailure::kNoExitCode) {
    context.log.Info(
        "Runner container does not have state set, deleting pod as failed so it can be restarted");
  } else if (failure == PodFailure::kInitContainer) {
    context.log.Info(
        "Pod has a failed init container, deleting pod as failed so it can be restarted");
  } else if (context.traits.handles_every_failed_pod && pod.phase() == names::kFailed) {
    context.log.Error(
        "Ephemeral runner container has failed, and runner container termination exit "
        "code is non-zero: ephemeral runner container has failed, with runner "
        "container exit code non-zero");
  } else {
    context.log.Info("Ephemeral runner container failed");
  }
}

Next WaitForBackoff(const Context& context, Duration remaining) {
  context.log.Info("Backing off the next reconciliation due to failure");
  // Without the trait ARC asks for a negative delay, which sets no timer.
  return context.traits.failed_pod_backoff_timer ? Next::After(remaining) : Next::Done();
}

Next WaitForContainerStatus(const Context& context) {
  context.log.Info("Waiting for runner container status to be available");
  return Next::Done();
}

Next WaitForExistingPod(const Context& context) {
  context.log.Info("Runner pod already exists. Waiting for the pod event to be received");
  return Next::After(kExistingPodWait);
}

Next WaitForQuota(const Context& context, const Status& refusal) {
  context.log.Error("Resource quota is exceeded; requeue in 30s to retry pod creation", refusal);
  return Next::After(kQuotaRetry);
}

Status RetryPodCreation(const Context& context, const Status& refusal) {
  return context.LogIfFailed("Failed to create the pod", refusal);
}

Task<Status> MarkSucceeded(Context& context, Runner& runner) {
  context.log.Info("Ephemeral runner has finished successfully");
  const Json status = {{"phase", names::kSucceeded}};
  const Status patched = co_await context.PatchStatus(names::kRunners, runner, status);
  co_return context.LogIfFailed(
      "Failed to mark ephemeral runner as finished",
      patched.WithContext("failed to update ephemeral runner with status finished"));
}

Task<Status> MarkOutdated(Context& context, Unregistration& unregistration, Runner& runner) {
  context.log.Info("Updating ephemeral runner status to Outdated");
  co_return co_await SetFinalPhase(context, unregistration, runner, names::kOutdated, "Outdated",
                                   "Runner is deprecated");
}

Task<Status> MarkFailedAfterTooManyFailures(Context& context, Unregistration& unregistration,
                                            Runner& runner) {
  context.log.Info("EphemeralRunner has failed more than 5 times. Marking it as failed");
  co_return co_await SetFinalPhase(context, unregistration, runner, names::kFailed,
                                   "TooManyPodFailures",
                                   "Pod has failed to start more than 5 times: ");
}

Task<Status> MarkFailedForInvalidPod(Context& context, Unregistration& unregistration,
                                     Runner& runner, const Status& refusal) {
  context.log.Error("Failed to create a pod due to unrecoverable failure", refusal);
  co_return co_await SetFinalPhase(context, unregistration, runner, names::kFailed, "InvalidPod",
                                   "Failed to create the pod: " + refusal.message());
}

Task<Status> DeleteAfterSuccess(Context& context, Runner& runner, const Pod& pod) {
  context.log.Info("Ephemeral runner has finished successfully, deleting ephemeral runner");
  if (context.traits.unregisters_in_background) {
    // The phase tells the teardown that GitHub need not be called.
    Json status = RunnerStatusFor(pod, false);
    status["phase"] = names::kSucceeded;
    const Status marked = co_await context.PatchStatus(names::kRunners, runner, status);
    ARCSIM_CO_TRY(context.LogIfFailed(
        "Failed to set ephemeral runner to phase Succeeded",
        marked.WithContext("failed to update ephemeral runner status Phase/Message")));
  }
  co_return context.LogIfFailed("Failed to delete ephemeral runner after successful completion",
                                co_await context.kube.Delete(names::kRunners, runner.key()));
}

Task<Status> DeleteAfterFailedJob(Context& context, Unregistration& unregistration,
                                  const Runner& runner) {
  context.log.Error(
      "Ephemeral runner either has faulty entrypoint or something external killing "
      "the runner: ephemeral runner has a job assigned, but the pod has failed");
  ARCSIM_CO_TRY(context.LogIfFailed(
      "Failed to delete the ephemeral runner that has a job assigned but the pod has failed",
      co_await context.kube.Delete(names::kRunners, runner.key())));
  std::ignore = context.LogIfFailed("Failed to remove the runner from the service",
                                    co_await unregistration.AfterFailedJob(runner));
  co_return Status();
}

Task<Status> DeleteAfterTooManyFailures(Context& context, const Runner& runner) {
  context.log.Info(
      "EphemeralRunner has failed more than 5 times. Deleting ephemeral runner so it can be "
      "re-created");
  co_return context.LogIfFailed("Failed to delete ephemeral runner",
                                co_await context.kube.Delete(names::kRunners, runner.key()));
}

Task<Status> DeleteAfterQuotaTimeout(Context& context, const Runner& runner,
                                     const Status& refusal) {
  context.log.Error(
      "Failed to create a pod due to resource quota exceeded and the ephemeral runner "
      "is about to expire; re-creating the ephemeral runner",
      refusal);
  co_return context.LogIfFailed("Failed to delete the ephemeral runner",
                                co_await context.kube.Delete(names::kRunners, runner.key()));
}

}  // namespace arcsim::scaleset
