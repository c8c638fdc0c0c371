#pragma once

#include <map>
#include <set>
#include <string>

#include "core/base/text_index.h"
#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Deletes objects of any kind whose owners are gone, and carries out foreground and orphan
// deletion.
class GarbageCollector {
 public:
  explicit GarbageCollector(ControlPlane& plane);

 private:
  struct Item {
    const kube::Resource* resource;
    kube::Object object;
  };
  struct Dependents {
    std::set<SharedText> uids;
    // The owner was seen to go, so there is no need to ask for it.
    bool owner_removed = false;
  };
  enum class OwnerState { kPresent, kAbsent, kAwaitingDependents, kUnknownKind };

  void Observe(const kube::Resource& resource, const kube::Change& change);
  void Remember(const kube::Resource& resource, const kube::Object& object,
                const kube::Object* before);
  void Forget(const kube::Object& object);
  void Unlink(const kube::Object& dependent);
  void ExamineDependents(const std::string& uid);
  const Item* FindOwner(const kube::Object& dependent, const Json& reference) const;
  bool IsBlocked(const std::string& uid) const;

  Task<Result<kube::Next>> Reconcile(kube::Key key);
  Task<Status> CollectIfUnowned(Item item);
  Task<Result<OwnerState>> StateOfOwner(const Item& item, const Json& reference);
  Task<Status> Collect(const Item& item, bool owner_waits);
  Task<Status> Orphan(Item owner);
  Task<Status> DropOwners(const Item& item, const std::set<std::string>& uids);
  Task<Status> DropFinalizer(const Item& item, std::string_view finalizer);

  Caches& caches_;
  ComponentClient client_;
  // All of these are by UID.
  TextIndex<Item, SharedText> items_;
  TextIndex<Dependents, SharedText> dependents_;
  std::set<std::string> awaiting_kind_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
