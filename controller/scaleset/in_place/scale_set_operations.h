#pragma once

#include <span>

#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingRunnerSet reconciler does to update objects in place, with ARC's log lines.
// Each `wanted` is a whole object, as DesiredState makes it.
namespace arcsim::scaleset::in_place {

// Each writes nothing if the status already says so. Only MarkRunning updates observedGeneration.
Task<Status> SetPhase(Context& context, ScaleSet& scale_set, std::string_view phase);
Task<Status> MarkRunning(Context& context, ScaleSet& scale_set);

// Gives the runner set the wanted runner spec under a new revision, which replaces idle runners.
Task<Status> StartRevision(Context& context, RunnerSet runner_set, const Json& wanted);
// Leaves the runners alone. Continues if there was nothing to change.
Task<Step> UpdateRunnerSetMetadata(Context& context, RunnerSet runner_set, const Json& wanted);
Task<Status> ScaleToZero(Context& context, RunnerSet runner_set, const Json& wanted);

// Deletes those that do not have the key `current`. Continues if there were none.
Task<Step> DeleteRenamedListeners(Context& context, std::span<const Listener> listeners,
                                  const kube::Key& current);
Task<Status> DeleteForRecreation(Context& context, const Listener& listener);
Task<Status> StartStoppedListener(Context& context, Listener listener);
Task<Status> StopListeners(Context& context, std::span<const Listener> listeners);
// Makes the stopped listener as wanted. If it has been renamed, a stopped one is created before the
// old one is deleted. If there is none at all, none is created.
Task<Status> UpdateStoppedListener(Context& context, std::span<const Listener> listeners,
                                   Json wanted);

}  // namespace arcsim::scaleset::in_place
