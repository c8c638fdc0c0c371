#pragma once

#include "controller/scaleset/reconcilers/context.h"

// What the EphemeralRunnerSet reconciler records in the runner set's status.
namespace arcsim::scaleset::in_place {

// An Outdated runner that was made before the applied revision says nothing about the current spec.
bool IsFromEarlierRevision(const Runner& runner, std::int64_t applied_revision);

// Makes the phase Outdated, or else Running if there is none yet.
Task<Status> RecordPhase(Context& context, RunnerSet& runner_set, bool outdated);

// The rest read the runner set live, since the cache may not yet show this reconciler's last write.

// Also forgets the last cleanup, and works the phase out again from the runners.
Task<Status> RecordRevisionApplied(Context& context, const RunnerSet& runner_set);
// Notes that finished runners are deleted under the runner set's patch id.
Task<Status> RecordCleanup(Context& context, const RunnerSet& runner_set);
Task<Result<bool>> WasCleanedUpForThisPatch(Context& context, const RunnerSet& runner_set);

}  // namespace arcsim::scaleset::in_place
