#pragma once

#include <memory>
#include <vector>

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// How a release takes a runner down: in one pass, or waiting for each of its objects in turn.
class RunnerTeardown {
 public:
  // It indexes the cache of pods, so make it before the manager runs.
  static std::unique_ptr<RunnerTeardown> Make(Context& context);
  virtual ~RunnerTeardown() = default;

  // For a runner that is being deleted: unregisters it, deletes all it had, and lets it go.
  Task<Step> Finalize(Runner& runner);
  // For one that has ended but stays: deletes its pod and its Secret.
  Task<Step> Clear(const Runner& runner);

 protected:
  explicit RunnerTeardown(Context& context);

  // Each goes on when the next may begin.
  virtual Step AfterUnregistering() const = 0;
  virtual Task<Step> DeleteOwnObjects(const Runner& runner) = 0;
  virtual Task<Step> DeleteLinkedObjects(const Runner& runner) = 0;

  // Each gives whether there was anything, even if it was already being deleted.
  Task<Result<bool>> DeleteOwn(const kube::Resource& resource, const Runner& runner);
  Task<Result<bool>> DeleteLinkedPods(const Runner& runner);
  Task<Result<bool>> DeleteLinkedSecrets(const Runner& runner);

  Context& context() const { return context_; }

 private:
  Task<Step> Unregister(Runner& runner);
  Task<Result<bool>> DeleteLinked(const kube::Resource& resource,
                                  std::vector<kube::Object> objects);
  Task<Status> DeleteSecretsOfLinkedPods(const Runner& runner);

  Context& context_;
  const runtime::Cache::Index& linked_pods_;
};

}  // namespace arcsim::scaleset
