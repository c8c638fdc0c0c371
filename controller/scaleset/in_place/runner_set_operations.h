#pragma once

#include <cstdint>
#include <vector>

#include "controller/scaleset/reconcilers/context.h"

// What the EphemeralRunnerSet reconciler does to runners and Secrets, with ARC's log lines.
namespace arcsim::scaleset::in_place {

// Both do nothing unless a proxy is set. The second continues once the Secret is gone.
Task<Status> SyncRunnerProxySecret(Context& context, const RunnerSet& runner_set);
Task<Step> AwaitProxySecretDeleted(Context& context, const RunnerSet& runner_set);

// These two send eight requests at a time, and one that fails does not stop the rest.
Task<Status> CreateRunnersInBatches(Context& context, const RunnerSet& runner_set,
                                    std::int64_t count);
Task<Status> DeleteRunnersInBatches(Context& context, std::vector<Runner> runners);

// Unregisters and deletes up to `limit` of the `live` runners that have no job, one by one. A
// runner that is under a minute old and has no id yet may be running a job that its status does not
// show yet, so it is skipped. Returns the time until the first of those is old enough, or zero.
Task<Result<Duration>> RetireIdleRunners(Context& context, const RunnerSet& runner_set,
                                         std::vector<Runner> live, std::int64_t limit);

}  // namespace arcsim::scaleset::in_place
