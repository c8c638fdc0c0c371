#include "controller/runtime/controller.h"

namespace arcsim::runtime {
namespace {

bool Passes(Controller::UpdateFilter filter, const kube::Change& change) {
  return filter == nullptr || !change.before || !change.after ||
         filter(*change.before, *change.after);
}

}  // namespace

Controller::Controller(Clock& clock, Cache& cache, kube::WorkQueue::Reconciler reconcile,
                       int workers, kube::WorkQueue::Options queue)
    : resource_(cache.resource()),
      sources_{&cache},
      reconcile_(std::move(reconcile)),
      workers_(workers),
      queue_(clock, queue) {
  cache.OnChange([this](const kube::Change& change) {
    if (Passes(filter_, change)) queue_.Add(change.latest().key(), change.initial);
  });
}

Controller& Controller::Filter(UpdateFilter filter) {
  filter_ = filter;
  return *this;
}

Controller& Controller::Owns(Cache& cache, UpdateFilter filter) {
  const auto to_owner = [owner = ByController(resource_)](const kube::Object& object) {
    std::string name = owner(object);
    return name.empty() ? std::nullopt : std::optional(kube::Key{object.ns(), std::move(name)});
  };
  return Watches(cache, to_owner, filter);
}

Controller& Controller::Watches(Cache& cache, Mapper mapper, UpdateFilter filter) {
  sources_.push_back(&cache);
  cache.OnChange([this, mapper = std::move(mapper), filter](const kube::Change& change) {
    if (!Passes(filter, change)) return;
    const auto before = change.before ? mapper(*change.before) : std::nullopt;
    const auto after = change.after ? mapper(*change.after) : std::nullopt;
    if (before) queue_.Add(*before, change.initial);
    if (after && after != before) queue_.Add(*after, change.initial);
  });
  return *this;
}

}  // namespace arcsim::runtime
