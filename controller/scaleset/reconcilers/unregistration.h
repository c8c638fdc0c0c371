#pragma once

#include <memory>

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// How a release removes runners from GitHub: within the reconcile, or through a queue.
class Unregistration {
 public:
  static std::unique_ptr<Unregistration> Make(Context& context);
  virtual ~Unregistration() = default;

  // For a runner that is being deleted and has its registration finalizer. Continues once its
  // teardown may go on.
  virtual Task<Step> WhenDeleted(Runner& runner) = 0;
  // For a runner that has just become Failed or Outdated.
  virtual Task<Status> WhenGivenUp(Runner& runner) = 0;
  // For each later reconcile of a runner that has ended but is not being deleted.
  virtual Task<Status> WhileEnded(Runner& runner) = 0;
  // For a runner that has just been deleted because its pod failed during a job.
  virtual Task<Status> AfterFailedJob(const Runner& runner) = 0;
};

}  // namespace arcsim::scaleset
