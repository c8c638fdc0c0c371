#include "fakes/cluster/controllers/garbage_collector.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/kube/finalizers.h"
#include "core/kube/key_index.h"

namespace arcsim::cluster {
namespace {

bool AwaitsDependents(const kube::Object& object) {
  return object.IsBeingDeleted() && object.HasFinalizer(kube::kForegroundFinalizer);
}

bool OrphansDependents(const kube::Object& object) {
  return object.IsBeingDeleted() && object.HasFinalizer(kube::kOrphanFinalizer);
}

bool NeedsCollector(const kube::Object& object) {
  return AwaitsDependents(object) || OrphansDependents(object);
}

std::string GroupOf(const std::string& api_version) {
  const std::size_t slash = api_version.find('/');
  return slash == std::string::npos ? "" : api_version.substr(0, slash);
}

Json MetadataPatch(std::string_view field, Json list) {
  Json patch = Json::object();
  patch["metadata"][field] = list.empty() ? Json() : std::move(list);
  return patch;
}

}  // namespace

GarbageCollector::GarbageCollector(ControlPlane& plane)
    : caches_(plane.caches()),
      client_(plane.ClientForController("generic-garbage-collector")),
      loop_(plane, std::bind_front(&GarbageCollector::Reconcile, this)) {
  caches_.OnAnyChange(std::bind_front(&GarbageCollector::Observe, this));
  caches_.OnNewKind([this] {
    for (const std::string& uid : std::exchange(awaiting_kind_, {})) loop_.Add({.name = uid});
  });
}

void GarbageCollector::Observe(const kube::Resource& resource, const kube::Change& change) {
  const bool same = change.before && change.after && change.before->uid() == change.after->uid();
  if (change.before && !same) Forget(*change.before);
  if (change.after) Remember(resource, *change.after, same ? &*change.before : nullptr);
}

void GarbageCollector::Remember(const kube::Resource& resource, const kube::Object& object,
                                const kube::Object* before) {
  const std::string& uid = object.uid();
  items_.insert_or_assign(kube::SharedUid(object), Item{&resource, object});
  if (before == nullptr || before->owners() != object.owners()) {
    if (before != nullptr) Unlink(*before);
    for (const Json& reference : object.owners()) {
      dependents_[SharedText(At(reference, "uid"))].uids.insert(kube::SharedUid(object));
      const Item* owner = FindOwner(object, reference);
      if (owner == nullptr || AwaitsDependents(owner->object)) loop_.Add({.name = uid});
    }
  }
  if (AwaitsDependents(object) && (before == nullptr || !AwaitsDependents(*before))) {
    ExamineDependents(uid);
  }
  if (NeedsCollector(object)) loop_.Add({.name = uid});
}

void GarbageCollector::Forget(const kube::Object& object) {
  Unlink(object);
  items_.erase(kube::SharedUid(object));
  awaiting_kind_.erase(object.uid());
  if (const auto found = dependents_.find(object.uid()); found != dependents_.end()) {
    found->second.owner_removed = true;
    ExamineDependents(object.uid());
  }
}

void GarbageCollector::Unlink(const kube::Object& dependent) {
  for (const Json& reference : dependent.owners()) {
    const std::string& uid = Text(reference, "uid");
    if (const auto found = dependents_.find(uid); found != dependents_.end()) {
      found->second.uids.erase(kube::SharedUid(dependent));
      if (found->second.uids.empty()) dependents_.erase(found);
    }
    const auto owner = items_.find(uid);
    if (owner != items_.end() && NeedsCollector(owner->second.object)) loop_.Add({.name = uid});
  }
}

void GarbageCollector::ExamineDependents(const std::string& uid) {
  const auto found = dependents_.find(uid);
  if (found == dependents_.end()) return;
  for (const SharedText& dependent : found->second.uids) loop_.Add({.name = dependent.text()});
}

const GarbageCollector::Item* GarbageCollector::FindOwner(const kube::Object& dependent,
                                                          const Json& reference) const {
  const auto found = items_.find(Text(reference, "uid"));
  if (found == items_.end()) return nullptr;
  const kube::Object& owner = found->second.object;
  const bool in_reach = owner.ns().empty() || owner.ns() == dependent.ns();
  const bool as_named =
      owner.name() == Text(reference, "name") && owner.kind() == Text(reference, "kind");
  return in_reach && as_named ? &found->second : nullptr;
}

bool GarbageCollector::IsBlocked(const std::string& uid) const {
  const auto found = dependents_.find(uid);
  if (found == dependents_.end()) return false;
  return std::ranges::any_of(found->second.uids, [&](const SharedText& dependent) {
    const Json& references = At(items_.at(dependent).object.metadata(), "ownerReferences");
    return Flag(FindItem(references, "uid", uid), "blockOwnerDeletion");
  });
}

Task<Result<kube::Next>> GarbageCollector::Reconcile(kube::Key key) {
  const auto found = items_.find(key.name);
  if (found == items_.end()) co_return kube::Next::Done();
  const Item item = found->second;
  if (OrphansDependents(item.object)) {
    ARCSIM_CO_TRY(co_await Orphan(item));
  } else if (AwaitsDependents(item.object)) {
    if (!IsBlocked(key.name))
      ARCSIM_CO_TRY(co_await DropFinalizer(item, kube::kForegroundFinalizer));
  } else if (!item.object.IsBeingDeleted()) {
    ARCSIM_CO_TRY(co_await CollectIfUnowned(item));
  }
  co_return kube::Next::Done();
}

Task<Status> GarbageCollector::CollectIfUnowned(Item item) {
  std::set<std::string> lost;
  bool owned = false;
  bool owner_waits = false;
  for (const Json& reference : item.object.owners()) {
    ARCSIM_CO_ASSIGN(const OwnerState state, co_await StateOfOwner(item, reference));
    if (state == OwnerState::kUnknownKind) {
      awaiting_kind_.insert(item.object.uid());
      co_return Status();
    }
    owned |= state == OwnerState::kPresent;
    owner_waits |= state == OwnerState::kAwaitingDependents;
    if (state != OwnerState::kPresent) lost.insert(Text(reference, "uid"));
  }
  if (lost.empty()) co_return Status();
  if (owned) co_return co_await DropOwners(item, lost);
  co_return co_await Collect(item, owner_waits);
}

Task<Result<GarbageCollector::OwnerState>> GarbageCollector::StateOfOwner(const Item& item,
                                                                          const Json& reference) {
  const auto state_of = [](const kube::Object& owner) {
    return AwaitsDependents(owner) ? OwnerState::kAwaitingDependents : OwnerState::kPresent;
  };
  if (const Item* owner = FindOwner(item.object, reference)) co_return state_of(owner->object);

  const std::string& uid = Text(reference, "uid");
  const kube::Resource* kind =
      caches_.FindKind(GroupOf(Text(reference, "apiVersion")), Text(reference, "kind"));
  const bool unreachable = kind != nullptr && kind->namespaced && !item.resource->namespaced;
  const auto elsewhere = items_.find(uid);
  if (unreachable || (elsewhere != items_.end() && !elsewhere->second.object.ns().empty() &&
                      elsewhere->second.object.ns() != item.object.ns())) {
    client_.RecordWarning(
        item.object,
        {"OwnerRefInvalidNamespace",
         fmt::format(R"(ownerRef [{}/{}, namespace: {}, name: {}, uid: {}] does not exist )"
                     R"(in namespace "{}")",
                     Text(reference, "apiVersion"), Text(reference, "kind"), item.object.ns(),
                     Text(reference, "name"), uid, item.object.ns())});
  }
  // A cluster-wide object cannot name a namespaced owner, and so is never collected.
  if (unreachable) co_return OwnerState::kPresent;
  const auto known = dependents_.find(uid);
  if (known != dependents_.end() && known->second.owner_removed) co_return OwnerState::kAbsent;
  if (kind == nullptr) co_return OwnerState::kUnknownKind;

  // The owner may be too new to be in the cache, so the API server is asked.
  const kube::Key key{kind->namespaced ? item.object.ns() : "", Text(reference, "name")};
  const Result<kube::Object> owner = co_await client_.api().Get(*kind, key);
  ARCSIM_CO_TRY(owner.status().Ignoring(kube::kNotFound));
  co_return owner.ok() && owner->uid() == uid ? state_of(*owner) : OwnerState::kAbsent;
}

Task<Status> GarbageCollector::Collect(const Item& item, bool owner_waits) {
  const auto dependents = dependents_.find(item.object.uid());
  const bool passes_on = owner_waits && dependents != dependents_.end();
  // A dependent that itself waits may be part of a cycle, in which all would wait for ever.
  if (passes_on && std::ranges::any_of(dependents->second.uids, [this](const SharedText& uid) {
        return AwaitsDependents(items_.at(uid).object);
      })) {
    Json references = item.object.owners();
    for (Json& reference : references) reference["blockOwnerDeletion"] = false;
    ARCSIM_CO_TRY(co_await client_.PatchIfUnchanged(
        *item.resource, item.object, MetadataPatch("ownerReferences", std::move(references))));
  }
  std::string_view policy = "Background";
  if (item.object.HasFinalizer(kube::kOrphanFinalizer)) policy = "Orphan";
  if (passes_on || item.object.HasFinalizer(kube::kForegroundFinalizer)) policy = "Foreground";
  co_return co_await client_.Delete(*item.resource, item.object, {{"propagationPolicy", policy}});
}

Task<Status> GarbageCollector::Orphan(Item owner) {
  std::vector<Item> dependents;
  if (const auto found = dependents_.find(owner.object.uid()); found != dependents_.end()) {
    for (const SharedText& uid : found->second.uids) dependents.push_back(items_.at(uid));
  }
  const std::set<std::string> leaving = {owner.object.uid()};
  for (const Item& dependent : dependents) ARCSIM_CO_TRY(co_await DropOwners(dependent, leaving));
  // The owner keeps its finalizer until the cache shows that the dependents have lost their owner
  // reference. If it went sooner, they would be collected and not orphaned.
  if (!dependents.empty()) co_return Status();
  co_return co_await DropFinalizer(owner, kube::kOrphanFinalizer);
}

Task<Status> GarbageCollector::DropOwners(const Item& item, const std::set<std::string>& uids) {
  Json kept = Json::array();
  for (const Json& reference : item.object.owners()) {
    if (!uids.contains(Text(reference, "uid"))) kept.push_back(reference);
  }
  const Result<kube::Object> patched = co_await client_.PatchIfUnchanged(
      *item.resource, item.object, MetadataPatch("ownerReferences", std::move(kept)));
  co_return patched.status().Ignoring(kube::kNotFound);
}

Task<Status> GarbageCollector::DropFinalizer(const Item& item, std::string_view finalizer) {
  Strings kept = ToStrings(item.object.finalizers());
  std::erase(kept, finalizer);
  const Result<kube::Object> patched = co_await client_.PatchIfUnchanged(
      *item.resource, item.object, MetadataPatch("finalizers", kept));
  co_return patched.status().Ignoring(kube::kNotFound);
}

}  // namespace arcsim::cluster
