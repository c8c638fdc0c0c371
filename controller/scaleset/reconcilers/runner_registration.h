#pragma once

#include <optional>

#include "controller/scaleset/reconcilers/context.h"

// A runner's registration with GitHub, and the Secret that carries it to the pod.
namespace arcsim::scaleset {

// Where a release keeps a runner's JIT config. One is made for each pass, which calls Register and
// then, unless it has to wait out a failure, GetSecret.
class JitStore {
 public:
  static std::unique_ptr<JitStore> Make(Context& context, Runner& runner);
  virtual ~JitStore() = default;

  // Goes on once GitHub knows the runner and its status has the id.
  virtual Task<Step> Register() = 0;
  virtual Task<Result<kube::Object>> GetSecret() = 0;
};

// Asks GitHub to forget the runner. May fail with actions::kJobStillRunning.
Task<Status> UnregisterRunner(Context& context, const Runner& runner);

Task<Result<bool>> IsRegistered(Context& context, const Runner& runner);

}  // namespace arcsim::scaleset
