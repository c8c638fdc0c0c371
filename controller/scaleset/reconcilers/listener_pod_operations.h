#pragma once

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/listener_operations.h"

// What the AutoscalingListener reconciler does to the pod and its config, with ARC's log lines.
namespace arcsim::scaleset {

// Creates or updates the config Secret, and returns whether it had to.
Task<Result<bool>> RepairListenerConfig(Context& context, const Listener& listener,
                                        const ListenerCredentials& credentials);

// Creates the config Secret if there is none, and otherwise the pod.
Task<Step> StartListener(Context& context, const Listener& listener,
                         const ListenerCredentials& credentials);

enum class StopReason { kConfigChanged, kOutOfDate, kEvicted, kTerminated };

// Deletes the pod and, in some releases, the config Secret.
Task<Status> StopListener(Context& context, const Listener& listener, const Pod& pod,
                          StopReason reason);

// Logs a pod that has not started, and sets the gauge for one that is running.
void ReportListenerState(Context& context, const Listener& listener, const Pod& pod);

}  // namespace arcsim::scaleset
