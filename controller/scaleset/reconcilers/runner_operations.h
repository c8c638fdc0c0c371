#pragma once

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/unregistration.h"

// What the EphemeralRunner reconciler does to a runner and its pod, with ARC's log lines.
namespace arcsim::scaleset {

Task<Status> AddBothFinalizers(Context& context, Runner& runner);
// Adds the first of the two that is missing, in the release's order.
Task<Status> AddNextFinalizer(Context& context, Runner& runner);

Task<Status> CreateRunnerPod(Context& context, const Runner& runner,
                             const kube::Object& jit_secret);
// Brings the runner's phase, readiness and id up to date with a pod that has not ended.
Task<Status> CopyPodStatus(Context& context, Runner& runner, const Pod& pod,
                           const kube::Object& jit_secret);
// Also records the failure in the runner's status. The next pod will have the same JIT config.
Task<Status> DeleteFailedPod(Context& context, Runner& runner, const Pod& pod);
// Asks GitHub whether it still knows a runner whose container has exited with 0.
Task<Result<bool>> CheckRegisteredAfterExit(Context& context, const Runner& runner);

enum class PodFailure { kNoExitCode, kInitContainer, kNonZeroExit };

void LogPodFailure(const Context& context, const Pod& pod, PodFailure failure);

// These end a reconcile without a write. `refusal` is the API server's answer to the pod.
Next WaitForBackoff(const Context& context, Duration remaining);
Next WaitForContainerStatus(const Context& context);
Next WaitForExistingPod(const Context& context);
Next WaitForQuota(const Context& context, const Status& refusal);
Status RetryPodCreation(const Context& context, const Status& refusal);

// These put the runner in a phase that it never leaves. All but the first also unregister it.
Task<Status> MarkSucceeded(Context& context, Runner& runner);
Task<Status> MarkOutdated(Context& context, Unregistration& unregistration, Runner& runner);
Task<Status> MarkFailedAfterTooManyFailures(Context& context, Unregistration& unregistration,
                                            Runner& runner);
Task<Status> MarkFailedForInvalidPod(Context& context, Unregistration& unregistration,
                                     Runner& runner, const Status& refusal);

// These delete the runner, so that its runner set can create another.
Task<Status> DeleteAfterSuccess(Context& context, Runner& runner, const Pod& pod);
Task<Status> DeleteAfterFailedJob(Context& context, Unregistration& unregistration,
                                  const Runner& runner);
Task<Status> DeleteAfterTooManyFailures(Context& context, const Runner& runner);
Task<Status> DeleteAfterQuotaTimeout(Context& context, const Runner& runner, const Status& refusal);

}  // namespace arcsim::scaleset
