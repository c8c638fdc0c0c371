#pragma once

#include <optional>

#include "controller/scaleset/reconcilers/context.h"

// A runner's registration with GitHub, and the Secret that carries it to the pod.
namespace arcsim::scaleset {

// Where a release keeps a runner's JIT config. Each reconcile makes one and calls Register, and
// then GetSecret unless it has to back off.
class JitStore {
 public:
  static std::unique_ptr<JitStore> Make(Context& context, Runner& runner);
  virtual ~JitStore() = default;

  // Continues once the runner is registered and its status has the id.
  virtual Task<Step> Register() = 0;
  virtual Task<Result<kube::Object>> GetSecret() = 0;
};

// Removes the runner from GitHub. May fail with actions::kJobStillRunning.
Task<Status> UnregisterRunner(Context& context, const Runner& runner);

Task<Result<bool>> IsRegistered(Context& context, const Runner& runner);

}  // namespace arcsim::scaleset
