#pragma once

#include <cstdint>
#include <vector>

#include "controller/scaleset/reconcilers/context.h"

// What the EphemeralRunnerSet reconciler does, with ARC's log lines.
namespace arcsim::scaleset {

Task<Status> AddFinalizer(Context& context, RunnerSet& runner_set, std::string_view name);
Task<Status> RemoveFinalizer(Context& context, RunnerSet& runner_set, std::string_view name);
Next WaitForScaleSetTeardown(const Context& context);
Task<Status> UpdateStatus(Context& context, const RunnerSet& runner_set, std::string_view phase,
                          RunnerCounts counts);
// Sets the gauges, if metrics are on. Fails if the config URL is invalid.
Status PublishRunnerCounts(Context& context, const RunnerSet& runner_set,
                           const RunnerCounts& counts);

// Reads the proxy's logins from their Secrets.
Task<Result<Json>> WantedProxySecret(Context& context, const RunnerSet& runner_set);
Task<Status> EnsureProxySecret(Context& context, const RunnerSet& runner_set);
Task<Status> DeleteProxySecret(Context& context, const RunnerSet& runner_set);

// Creates `count` runners, one at a time.
Task<Status> ScaleUp(Context& context, const RunnerSet& runner_set, std::int64_t count);
// Unregisters and deletes up to `count` of the `idle` runners, in their order.
Task<Status> ScaleDown(Context& context, const RunnerSet& runner_set, RunnerCounts counts,
                       std::vector<Runner> idle, std::int64_t count);
// A failure is only logged.
Task<> DeleteFinishedRunners(Context& context, std::vector<Runner> finished);
// Deletes the `ended` runners, and unregisters and deletes the `live` ones that have no job.
Task<Status> DeleteAllRunners(Context& context, const RunnerSet& runner_set,
                              std::vector<Runner> ended, std::vector<Runner> live);

}  // namespace arcsim::scaleset
