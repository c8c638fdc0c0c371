#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Which objects of one kind belong to the owners of another, as pods belong to ReplicaSets: an
// owner adopts the orphans that its selector matches, and releases those that it no longer does.
class Ownership {
 public:
  // `wake` is called with the key of each owner that has changed, or that a change concerns.
  Ownership(kube::Informer& owners, kube::Informer& children, ComponentClient client,
            std::function<void(const kube::Key&)> wake);

  // Adopts and releases as needed, and gives the children that `owner` then has.
  Task<Result<std::vector<kube::Object>>> Claim(kube::Object owner);

  // The children that name it as their controller, in the cache.
  const kube::ObjectMap& ChildrenOf(const kube::Object& owner) const {
    return index_.Find(owner.uid());
  }
  // Whether Claim might adopt something.
  bool HasOrphansFor(const kube::Object& owner) const;

 private:
  void WakeOwnersOf(const kube::Object& child) const;
  Task<Result<kube::Object>> Adopt(const kube::Object& owner, const kube::Object& orphan);
  Task<Status> Release(const kube::Object& owner, const kube::Object& child);

  kube::Informer& owners_;
  kube::Informer& children_;
  // Children by their controller's UID, and orphans by their namespace.
  const kube::Informer::Index& index_;
  ComponentClient client_;
  std::function<void(const kube::Key&)> wake_;
};

}  // namespace arcsim::cluster
