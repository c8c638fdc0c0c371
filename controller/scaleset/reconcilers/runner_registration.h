#pragma once

#include "controller/scaleset/reconcilers/context.h"

// Finds and removes a runner's registration with GitHub. A JitStore makes the registration.
namespace arcsim::scaleset {

// The wait before GitHub is asked again to remove a runner that has a job.
inline constexpr Duration kBusyRunnerRetry = 30s;

// Removes the runner from GitHub. May fail with actions::kJobStillRunning.
Task<Status> UnregisterRunner(Context& context, const Runner& runner);

// Succeeds too if GitHub does not know the runner. May fail with actions::kJobStillRunning.
Task<Status> RemoveRunnerIfKnown(actions::Client& github, std::int64_t id);

// GitHub's id for the runner: from its status, or else its JIT Secret, or else GitHub. It is 0 if
// the runner was never registered.
Task<Result<std::int64_t>> FindRunnerId(Context& context, const Runner& runner);
// Fails unless the Secret holds a positive id.
Result<std::int64_t> RunnerIdIn(const kube::Object& jit_secret);

Task<Result<bool>> IsRegistered(Context& context, const Runner& runner);

}  // namespace arcsim::scaleset
