#pragma once

#include <memory>

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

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

}  // namespace arcsim::scaleset
