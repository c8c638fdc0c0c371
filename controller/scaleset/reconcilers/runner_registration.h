#pragma once

#include <optional>

#include "controller/scaleset/reconcilers/context.h"

// A runner's registration with GitHub, and the Secret that carries it to the pod.
namespace arcsim::scaleset {

// The wait before GitHub is asked again to remove a runner that has a job.
inline constexpr Duration kBusyRunnerRetry = 30s;

// Where a release keeps a runner's JIT config. Each reconcile makes one and calls Register, and
// then EnsureSecret unless it has to back off.
class JitStore {
 public:
  static std::unique_ptr<JitStore> Make(Context& context, Runner& runner);
  virtual ~JitStore() = default;

  // Continues once the runner is registered.
  virtual Task<Step> Register() = 0;
  // Continues once there is a Secret, which GetSecret then returns.
  virtual Task<Step> EnsureSecret() = 0;
  virtual const kube::Object& GetSecret() const = 0;
};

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
