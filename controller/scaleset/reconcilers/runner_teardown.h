#pragma once

#include <memory>
#include <vector>

#include "controller/scaleset/reconcilers/context.h"
#include "controller/scaleset/reconcilers/unregistration.h"

namespace arcsim::scaleset {

// Cleans up after a runner. By the release, it deletes everything in one reconcile, or waits for
// each object to go. Linked objects are the pods and Secrets that container hooks made for it.
class RunnerTeardown {
 public:
  // It indexes the cache of pods, so make it before the manager runs.
  static std::unique_ptr<RunnerTeardown> Make(Context& context);
  virtual ~RunnerTeardown() = default;

  // Unregisters a runner that is being deleted, deletes its objects and removes its finalizers.
  Task<Step> Finalize(Runner& runner, Unregistration& unregistration);
  // For a runner that has ended but is not being deleted.
  Task<Step> DeletePodAndSecret(const Runner& runner);

 protected:
  explicit RunnerTeardown(Context& context);

  // Each continues once the next stage may begin.
  virtual Step AfterUnregistering() const = 0;
  virtual Task<Step> DeleteOwnObjects(const Runner& runner) = 0;
  virtual Task<Step> DeleteLinkedObjects(const Runner& runner) = 0;

  // Each returns whether it found any object, even one that was already being deleted.
  Task<Result<bool>> DeleteOwn(const kube::Resource& resource, const Runner& runner);
  Task<Result<bool>> DeleteLinkedPods(const Runner& runner);
  Task<Result<bool>> DeleteLinkedSecrets(const Runner& runner);

  Context& context() const { return context_; }

 private:
  Task<Step> CleanUpAfterContainerHooks(const Runner& runner);
  Task<Status> RemoveFinalizer(Runner& runner);
  Task<Result<bool>> DeleteLinked(const kube::Resource& resource,
                                  std::vector<kube::Object> objects);
  Task<Status> DeleteSecretsOfLinkedPods(const Runner& runner);

  Context& context_;
  const runtime::Cache::Index& linked_pods_;
};

}  // namespace arcsim::scaleset
