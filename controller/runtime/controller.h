#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "controller/runtime/cache.h"
#include "core/client/work_queue.h"

namespace arcsim::runtime {

// One reconciler, with its queue and what triggers it. A Manager makes and runs it.
class Controller {
 public:
  using Mapper = std::function<std::optional<kube::Key>(const kube::Object&)>;
  // Says whether an update is worth a reconcile. Null passes all. Creates and deletes always pass.
  using UpdateFilter = bool (*)(const kube::Object& before, const kube::Object& after);

  // Every change to an object in `cache` triggers that object.
  Controller(Clock& clock, Cache& cache, kube::WorkQueue::Reconciler reconcile, int workers,
             kube::WorkQueue::Options queue);

  // Narrows the updates of its own objects that trigger it.
  Controller& Filter(UpdateFilter filter);
  // A change in `cache` triggers the object's controller, if that is of this controller's kind.
  Controller& Owns(Cache& cache, UpdateFilter filter = nullptr);
  // A change in `cache` triggers the keys that `mapper` gives for the object before and after.
  Controller& Watches(Cache& cache, Mapper mapper, UpdateFilter filter = nullptr);

 private:
  friend class Manager;

  const kube::Resource& resource_;
  std::vector<Cache*> sources_;
  kube::WorkQueue::Reconciler reconcile_;
  UpdateFilter filter_ = nullptr;
  int workers_;
  kube::WorkQueue queue_;
};

}  // namespace arcsim::runtime
