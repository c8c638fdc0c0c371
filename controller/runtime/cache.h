#pragma once

#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "core/client/informer.h"
#include "core/runtime/task_group.h"

namespace arcsim::runtime {

// The cached objects of one kind: one informer for the whole cluster, or one for each namespace.
class Cache {
 public:
  class Index {
   public:
    // The objects in `ns` for which the index's function gives `value`, by name.
    std::vector<kube::Object> Find(std::string_view ns, std::string_view value) const;

   private:
    friend class Cache;
    std::vector<const kube::Informer::Index*> parts_;
  };

  // No namespaces means all.
  Cache(kube::Client& client, Random& random, const kube::Resource& resource, Strings namespaces,
        const kube::Informer::Options& options);

  // Both are for before Start. Handlers run in the order they were added.
  void OnChange(const std::function<void(const kube::Change&)>& handler);
  const Index& AddIndex(const kube::Informer::Index::Function& function);

  // Does nothing the second time.
  void Start(TaskGroup& tasks);
  Task<> WaitUntilSynced();
  bool synced();

  // Nothing for an object that is absent, or outside the cache's namespaces.
  std::optional<kube::Object> Find(const kube::Key& key) const;
  // Fails as controller-runtime's cached client does: NotFound, or an unknown namespace.
  Result<kube::Object> Get(const kube::Key& key) const;

  const kube::Resource& resource() const { return informers_.front().resource(); }

 private:
  Strings namespaces_;
  std::list<kube::Informer> informers_;
  std::list<Index> indexes_;
  bool started_ = false;
};

// An index function: the name of an object's controller, if that is of this kind.
kube::Informer::Index::Function ByController(const kube::Resource& owner);

}  // namespace arcsim::runtime
