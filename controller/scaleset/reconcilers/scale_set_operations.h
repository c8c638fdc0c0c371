#pragma once

#include <span>
#include <string>
#include <vector>

#include "controller/scaleset/objects/desired_state.h"
#include "controller/scaleset/reconcilers/context.h"

// What the AutoscalingRunnerSet reconciler does in the cluster, with ARC's log lines.
namespace arcsim::scaleset {

// What must be gone before a scale set is deleted at GitHub.
struct Children {
  std::vector<Listener> listeners;
  std::vector<RunnerSet> runner_sets;
};

bool MatchesControllerVersion(const Settings& settings, const ScaleSet& scale_set);

Task<Status> AddFinalizer(Context& context, ScaleSet& scale_set);
Task<Status> RemoveFinalizer(Context& context, ScaleSet& scale_set);
// A failure is only logged.
Task<> DeleteForVersionMismatch(Context& context, const ScaleSet& scale_set);
Task<Status> SetChangeHash(Context& context, ScaleSet& scale_set, std::string hash);
// `phase` is left out in releases that have none.
Task<Status> UpdateStatus(Context& context, ScaleSet& scale_set, std::string_view phase,
                          RunnerCounts counts);
// Writes nothing if the phase is already Outdated.
Task<Status> MarkOutdated(Context& context, ScaleSet& scale_set, RunnerCounts counts);
// Fails if the credentials Secret cannot be read.
Task<Status> CheckConfigSecret(Context& context, const ScaleSet& scale_set);

// These two differ only in what they log.
Task<Status> CreateFirstRunnerSet(Context& context, const ScaleSet& scale_set,
                                  DesiredStateCache& desired_states);
Task<Status> CreateReplacementRunnerSet(Context& context, const ScaleSet& scale_set,
                                        DesiredStateCache& desired_states);
// Scales it to zero.
Task<Status> DrainRunnerSet(Context& context, RunnerSet runner_set);
Next WaitForDrain(const Context& context);
Task<Status> DeleteOldRunnerSets(Context& context, std::span<const RunnerSet> runner_sets);

Task<Status> CreateListener(Context& context, const ScaleSet& scale_set,
                            const RunnerSet& runner_set, DesiredStateCache& desired_states);
Task<Status> DeleteStaleListener(Context& context, const kube::Object& listener);

// Each deletes the listeners, then the runner sets, and then the scale set at GitHub, one stage in
// each reconcile, and continues once all three are gone. They differ only in what they log.
Task<Step> TearDownDeleted(Context& context, ScaleSet& scale_set, Children children);
Task<Step> TearDownOutdated(Context& context, ScaleSet& scale_set, Children children);

}  // namespace arcsim::scaleset
