#pragma once

#include "controller/legacy/context.h"

// What the Runner reconciler does, with ARC's log lines and Events.
namespace arcsim::legacy {

// Returns whether the spec is valid, and logs why if it is not.
bool CheckRunnerSpec(const Context& context, const kube::Object& runner);
Outcome AddFinalizer(const Context& context, kube::Object runner);
Outcome RemoveFinalizer(const Context& context, kube::Object runner);

// Puts a new registration token in the status.
Outcome RenewToken(const Context& context, kube::Object runner);
// Removes the runner from GitHub if it is there. Fails if it is busy.
Task<Status> Unregister(const Context& context, kube::Object runner);
// Sets `lastRegistrationCheckTime` to now.
Task<Status> RecordRegistrationCheck(const Context& context, kube::Object runner);
// Copies the pod's phase to the runner's status, if it differs.
Outcome CopyPodStatus(const Context& context, kube::Object runner, kube::Object pod);

Result<Json> DesiredPod(const Context& context, const kube::Object& runner);
Outcome CreatePod(const Context& context, kube::Object runner, Json pod);
// The pod's removal triggers another reconcile, which creates the next pod.
Outcome DeletePod(const Context& context, kube::Object runner);
// The same, for a runner that has not come online in time.
Outcome DeletePodAfterTimeout(const Context& context, kube::Object runner, RunnerState state);
Outcome ForceDeletePod(const Context& context, kube::Object runner, kube::Object pod);
Outcome DeleteRegistrationOnlyPod(const Context& context, kube::Object runner);

}  // namespace arcsim::legacy
