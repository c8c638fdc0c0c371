#include "fakes/cluster/controllers/ownership.h"

#include <algorithm>

#include "core/kube/selector.h"

namespace arcsim::cluster {
namespace {

bool Selects(const kube::Object& owner, const kube::Object& child) {
  return kube::SelectorMatches(At(owner.spec(), "selector"), child.labels());
}

std::string OrphansIn(const std::string& ns) { return "orphans in " + ns; }

std::vector<kube::Object> Snapshot(const kube::ObjectMap& objects) {
  std::vector<kube::Object> copy;
  copy.reserve(objects.size());
  for (const auto& [key, object] : objects) copy.push_back(object);
  return copy;
}

}  // namespace

Ownership::Ownership(kube::Informer& owners, kube::Informer& children, ComponentClient client,
                     std::function<void(const kube::Key&)> wake)
    : owners_(owners),
      children_(children),
      index_(children.AddIndex([kind = owners.resource().kind](const kube::Object& child) {
        const Json& controller = child.controller();
        if (controller.is_null()) return OrphansIn(child.ns());
        return Text(controller, "kind") == kind ? Text(controller, "uid") : std::string();
      })),
      client_(client),
      wake_(std::move(wake)) {
  owners.OnChange([this](const kube::Change& change) { wake_(change.latest().key()); });
  children.OnChange([this](const kube::Change& change) {
    if (change.before) WakeOwnersOf(*change.before);
    if (change.after) WakeOwnersOf(*change.after);
  });
}

void Ownership::WakeOwnersOf(const kube::Object& child) const {
  if (const Json& controller = child.controller(); !controller.is_null()) {
    if (Text(controller, "kind") == owners_.resource().kind) {
      wake_({child.ns(), Text(controller, "name")});
    }
    return;
  }
  for (const auto& [key, owner] : InNamespace(owners_.objects(), child.ns())) {
    if (Selects(owner, child)) wake_(key);
  }
}

Task<Result<std::vector<kube::Object>>> Ownership::Claim(kube::Object owner) {
  ARCSIM_CO_ASSIGN(const auto selector,
                   kube::LabelSelector::FromObject(At(owner.spec(), "selector")));
  const std::vector<kube::Object> owned = Snapshot(index_.Find(owner.uid()));
  const std::vector<kube::Object> orphans = Snapshot(index_.Find(OrphansIn(owner.ns())));
  std::vector<kube::Object> claimed;
  for (const kube::Object& child : owned) {
    if (child.ns() != owner.ns()) continue;
    if (selector.Matches(child.labels())) {
      claimed.push_back(child);
    } else if (!owner.IsBeingDeleted()) {
      ARCSIM_CO_TRY(co_await Release(owner, child));
    }
  }
  if (owner.IsBeingDeleted()) co_return claimed;
  for (const kube::Object& orphan : orphans) {
    if (orphan.IsBeingDeleted() || !selector.Matches(orphan.labels())) continue;
    ARCSIM_CO_ASSIGN(kube::Object adopted, co_await Adopt(owner, orphan));
    claimed.push_back(std::move(adopted));
  }
  co_return claimed;
}

bool Ownership::HasOrphansFor(const kube::Object& owner) const {
  const kube::ObjectMap& orphans = index_.Find(OrphansIn(owner.ns()));
  if (orphans.empty()) return false;
  const auto selector = kube::LabelSelector::FromObject(At(owner.spec(), "selector"));
  return !selector.ok() || std::ranges::any_of(orphans, [&](const auto& orphan) {
    return selector->Matches(orphan.second.labels());
  });
}

Task<Result<kube::Object>> Ownership::Adopt(const kube::Object& owner, const kube::Object& orphan) {
  // An owner that is deleted with the orphan policy must not take its children back.
  ARCSIM_CO_ASSIGN(const kube::Object live,
                   co_await client_.api().Get(owners_.resource(), owner.key()));
  if (live.uid() != owner.uid() || live.IsBeingDeleted()) {
    co_return Status::Error("the owner is being deleted");
  }
  Json references = orphan.owners();
  references.push_back(kube::ControllerReference(owner));
  co_return co_await client_.PatchIfUnchanged(children_.resource(), orphan,
                                              {{"metadata", {{"ownerReferences", references}}}});
}

Task<Status> Ownership::Release(const kube::Object& owner, const kube::Object& child) {
  Json::array_t references = child.owners();
  std::erase_if(references, [&](const Json& other) { return Text(other, "uid") == owner.uid(); });
  const Result<kube::Object> released = co_await client_.PatchIfUnchanged(
      children_.resource(), child, {{"metadata", {{"ownerReferences", references}}}});
  co_return released.status().Ignoring(kube::kNotFound);
}

}  // namespace arcsim::cluster
