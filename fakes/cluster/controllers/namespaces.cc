#include "fakes/cluster/controllers/namespaces.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {
namespace {

constexpr std::string_view kNamespaceFinalizer = "kubernetes";
// The real controller waits this long, for every API server to learn that the namespace is closed.
constexpr Duration kNamespaceDeletionDelay = 5s;
constexpr Duration kStalledNamespaceDelay = 1s;

std::string ListCounts(const std::map<std::string, int>& counts, std::string_view link) {
  Strings parts;
  for (const auto& [name, count] : counts) {
    parts.push_back(fmt::format("{} {} {} resource instances", name, link, count));
  }
  return Join(parts, ", ");
}

}  // namespace

NamespaceController::NamespaceController(ControlPlane& plane)
    : clock_(plane.clock()),
      caches_(plane.caches()),
      namespaces_(caches_.Of(kube::kNamespaces)),
      client_(plane.ClientForController("namespace-controller")),
      loop_(plane, std::bind_front(&NamespaceController::Reconcile, this)) {
  namespaces_.OnChange([this](const kube::Change& change) {
    const bool was_terminating = change.before && change.before->IsBeingDeleted();
    if (change.after && change.after->IsBeingDeleted() && !was_terminating) {
      loop_.AddAfter(change.after->key(), kNamespaceDeletionDelay);
    }
  });
  caches_.OnAnyChange([this](const kube::Resource&, const kube::Change& change) {
    if (stalled_.empty() || !stalled_.contains(change.latest().ns())) return;
    if (change.before && change.after &&
        change.before->finalizers() == change.after->finalizers()) {
      return;
    }
    loop_.AddAfter({.name = change.latest().ns()}, kStalledNamespaceDelay);
  });
}

Task<Result<kube::Next>> NamespaceController::Reconcile(kube::Key key) {
  stalled_.erase(key.name);
  const std::optional<kube::Object> ns = namespaces_.Get(key);
  if (!ns || !ns->IsBeingDeleted() ||
      !ContainsText(At(ns->spec(), "finalizers"), kNamespaceFinalizer)) {
    co_return kube::Next::Done();
  }

  RemainingContent remaining;
  co_await DeleteAll(kube::kPods, key.name, remaining);
  const bool pods_remain = !remaining.by_resource.empty();
  if (!pods_remain) {
    for (const kube::Resource& resource : KindsIn(key.name)) {
      co_await DeleteAll(resource, key.name, remaining);
    }
  }
  if (!remaining.by_resource.empty()) stalled_.insert(key.name);
  // Kubernetes 1.34 counts nothing as remaining while it waits for pods.
  const RemainingContent reported =
      pods_remain ? RemainingContent{.errors = remaining.errors} : remaining;
  ARCSIM_CO_ASSIGN(const kube::Object updated, co_await Report(*ns, reported));
  if (remaining.empty()) ARCSIM_CO_TRY(co_await Finalize(updated));
  if (!remaining.errors.empty()) co_return kube::Next::Requeue();

  if (clock_.Now() < TimeOf(At(ns->metadata(), "deletionTimestamp")) + remaining.grace) {
    stalled_.erase(key.name);
    co_return kube::Next::After(remaining.grace / 2 + 1s);
  }
  co_return kube::Next::Done();
}

std::vector<kube::Resource> NamespaceController::KindsIn(const std::string& ns) const {
  std::vector<kube::Resource> kinds;
  for (const kube::Informer* informer : caches_.All()) {
    if (!InNamespace(informer->objects(), ns).empty()) kinds.push_back(informer->resource());
  }
  kinds.push_back(kube::kEvents);
  return kinds;
}

Task<> NamespaceController::DeleteAll(const kube::Resource& resource, const std::string& ns,
                                      RemainingContent& remaining) {
  Request request{.method = "DELETE",
                  .path = kube::PathOf(resource, {.ns = ns}),
                  .query = {{"propagationPolicy", "Background"}}};
  const Status deleted = (co_await client_.api().Send(std::move(request))).status();
  if (!deleted.Ignoring(kube::kNotFound).ok()) remaining.errors.push_back(deleted.message());
  const Result<kube::ObjectList> left = co_await client_.api().List(resource, {.ns = ns});
  if (!left.ok()) {
    if (!left.Is(kube::kNotFound)) remaining.errors.push_back(left.status().message());
    co_return;
  }
  for (const kube::Object& object : left->items) {
    ++remaining.by_resource[resource.plural + "." + resource.group];
    for (const std::string& name : ToStrings(object.finalizers())) ++remaining.by_finalizer[name];
    if (resource == kube::kPods && !Pod(object).IsFinished()) {
      remaining.grace =
          std::max(remaining.grace, SecondsOf(At(object.spec(), "terminationGracePeriodSeconds")));
    }
  }
}

Task<Result<kube::Object>> NamespaceController::Report(const kube::Object& ns,
                                                       const RemainingContent& remaining) {
  Json conditions = At(ns.status(), "conditions");
  const auto set = [&](const Condition& condition) {
    SetCondition(conditions, condition, clock_.Now());
  };
  set({"NamespaceDeletionDiscoveryFailure", "False", "ResourcesDiscovered",
       "All resources successfully discovered"});
  set({"NamespaceDeletionGroupVersionParsingFailure", "False", "ParsedGroupVersions",
       "All legacy kube types successfully parsed"});
  if (remaining.errors.empty()) {
    set({"NamespaceDeletionContentFailure", "False", "ContentDeleted",
         "All content successfully deleted, may be waiting on finalization"});
  } else {
    set({"NamespaceDeletionContentFailure", "True", "ContentDeletionFailed",
         fmt::format("Failed to delete all resource types, {} remaining: {}",
                     remaining.errors.size(), Join(remaining.errors, ", "))});
  }
  if (remaining.by_resource.empty()) {
    set({"NamespaceContentRemaining", "False", "ContentRemoved",
         "All content successfully removed"});
  } else {
    set({"NamespaceContentRemaining", "True", "SomeResourcesRemain",
         "Some resources are remaining: " + ListCounts(remaining.by_resource, "has")});
  }
  if (remaining.by_finalizer.empty()) {
    set({"NamespaceFinalizersRemaining", "False", "ContentHasNoFinalizers",
         "All content-preserving finalizers finished"});
  } else {
    set({"NamespaceFinalizersRemaining", "True", "SomeFinalizersRemain",
         "Some content in the namespace has finalizers remaining: " +
             ListCounts(remaining.by_finalizer, "in")});
  }
  if (conditions == At(ns.status(), "conditions")) co_return ns;
  co_return co_await client_.PatchStatusIfUnchanged(kube::kNamespaces, ns,
                                                    {{"conditions", conditions}});
}

Task<Status> NamespaceController::Finalize(const kube::Object& ns) {
  Strings kept = ToStrings(At(ns.spec(), "finalizers"));
  std::erase(kept, kNamespaceFinalizer);
  Json finalized = ns.json();
  finalized["spec"]["finalizers"] = kept;
  const Result<Response> reply =
      co_await client_.Send("PUT", kube::kNamespaces, ns.key(), "finalize", std::move(finalized));
  co_return reply.status().Ignoring(kube::kNotFound);
}

}  // namespace arcsim::cluster
