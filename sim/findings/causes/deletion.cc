// Why an object that is being deleted is still there.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/controller_pods.h"

namespace arcsim::sim {
namespace {

using ObjectList = std::vector<kube::Object>;

bool IsArcObject(const kube::Object& object) { return names::IsArcApi(object.api_version()); }

bool IsArcFinalizer(const std::string& finalizer) {
  return Contains(finalizer, names::kGroup) || Contains(finalizer, names::kLegacyGroup);
}

// Everything in a namespace, of a CRD's kind, or owned by an object deleted in the foreground.
ObjectList Dependents(const Snapshot& snapshot, const kube::Object& object) {
  const bool is_namespace = object.kind() == kube::kNamespaces.kind;
  const bool is_crd = object.kind() == kube::kCustomResourceDefinitions.kind;
  if (!is_namespace && !is_crd)
    return object.HasFinalizer("foregroundDeletion") ? snapshot.ControlledBy(object) : ObjectList();
  ObjectList dependents;
  for (const auto& [kind, objects] : snapshot.state().objects_by_kind()) {
    for (const auto& [key, other] : objects.sorted()) {
      if ((is_namespace && key.ns == object.name()) ||
          (is_crd && kind == Text(object.spec(), "names", "kind")) ||
          Text(other.controller(), "uid") == object.uid()) {
        dependents.push_back(other);
      }
    }
  }
  return dependents;
}

// The objects that must be removed before this one can be.
ObjectList BlockersOf(const Snapshot& snapshot, const kube::Object& object) {
  const auto as_objects = [](const auto& views) { return ObjectList(views.begin(), views.end()); };
  if (object.kind() == names::kRunnerSets.kind) return as_objects(snapshot.RunnersOf(object));
  if (object.kind() == names::kScaleSets.kind) {
    if (const auto listener = snapshot.ListenerOf(object)) return {*listener};
    return as_objects(snapshot.RunnerSetsOf(object));
  }
  if (object.HasFinalizer(names::kCleanupFinalizer)) {
    const kube::Key key{object.ns(), ReplaceAll(object.label(names::kScaleSetNameLabel), "_", "-")};
    if (const kube::Object* scale_set = snapshot.state().Find(names::kScaleSets.kind, key))
      return {*scale_set};
  } else if (IsArcObject(object) && !snapshot.IsCurrent(snapshot.errors().ReconcileError(object))) {
    if (const auto pod = snapshot.FindPod(object.key()); pod && pod->IsBeingDeleted())
      return {*pod};
  }
  return Dependents(snapshot, object);
}

// 0.15.0 renamed the finalizer of runner sets. This says whether a runner set has only the name
// that a running controller does not know, as after an upgrade or a rollback.
bool HasRenamedFinalizer(const Snapshot& snapshot, const kube::Object& object) {
  const bool has_new_name = object.HasFinalizer(names::kRunnerSetFinalizer);
  const auto knows_only_other_name = [&](const kube::Object& pod) {
    const auto release = ReleaseOf(pod);
    return release && releases::ReconcilerTraitsOf(*release).updates_in_place != has_new_name;
  };
  return object.kind() == names::kRunnerSets.kind &&
         object.HasFinalizer(names::kRunnerFinalizer) != has_new_name &&
         std::ranges::any_of(snapshot.ControllersFor(object), knows_only_other_name);
}

// No dump has every kind that a namespace can hold, but its conditions say what is left.
Explanation ExplainNamespaceFromStatus(const kube::Object& ns) {
  Strings reports;
  for (const Json& condition : Items(ns.status(), "conditions")) {
    if (Text(condition, "status") == "True") reports.push_back(Text(condition, "message"));
  }
  Explanation unknown = Inconclusive({"contents-not-in-dump", KindAndName(ns)},
                                     {"dump-namespace", {{"namespace", ns.name()}}});
  if (reports.empty()) return unknown;
  return unknown.LeadingTo({"warning-event", KindAndName(ns), {{"error", Join(reports, "; ")}}});
}

// For an object that waits for no other object.
Explanation ExplainFinalizerNotRemoved(const Snapshot& snapshot, const kube::Object& object) {
  if (object.kind() == kube::kNamespaces.kind && snapshot.coverage().is_dump()) {
    return ExplainNamespaceFromStatus(object);
  }
  if (object.HasFinalizer(names::kCleanupFinalizer)) {
    if (!snapshot.coverage().Lists(names::kScaleSets, object.ns()))
      return NotInDump(object, names::kScaleSets);
    return {{"cleanup-finalizer-orphaned", KindAndName(object)}, {"remove-finalizer"}};
  }
  if (HasRenamedFinalizer(snapshot, object)) {
    return {{"runner-set-finalizer-renamed", KindAndName(object)}, {"remove-old-finalizer"}};
  }
  const Strings finalizers = ToStrings(object.finalizers());
  if (IsArcObject(object) && std::ranges::any_of(finalizers, IsArcFinalizer)) {
    return ExplainNotReconciled(snapshot, object);
  }
  if (object.kind() == kube::kPods.kind && finalizers.empty()) {
    if (auto why = ExplainPodNotRunning(snapshot, scaleset::Pod(object))) return *std::move(why);
    return {{"containers-not-stopped", KindAndName(object)}, {"wait-or-force-delete"}};
  }
  return {{"foreign-finalizer", KindAndName(object), {{"finalizers", finalizers}}},
          {"start-finalizer-owner"}};
}

Explanation ExplainBlockerNotDeleted(const Snapshot& snapshot, const kube::Object& object,
                                     const kube::Object& blocker) {
  if (IsArcObject(object)) {
    return ExplainNotReconciled(snapshot, object)
        .LeadingTo({"dependent-not-deleted", KindAndName(blocker)});
  }
  return {{"kept-for-object", KindAndName(blocker)}, {"delete-blocking-object"}};
}

// The registration of a runner or its pod, if it is busy, so that GitHub would refuse to remove it.
const event::Runner* BusyRegistration(const Snapshot& snapshot, const kube::Object& object) {
  if (object.kind() != kube::kPods.kind && !names::IsRunnerKind(object.kind())) return nullptr;
  const auto* history = snapshot.lifecycles().RunnerNamed(object.name());
  const bool busy = history != nullptr && history->registration && history->registration->busy &&
                    !history->registration->removed;
  return busy ? &*history->registration : nullptr;
}

std::optional<Explanation> FollowBlockers(const Snapshot& snapshot, const kube::Object& object,
                                          int depth) {
  constexpr int kMaxDepth = 8;  // Owner references can form a cycle.
  if (const event::Runner* busy = BusyRegistration(snapshot, object)) {
    if (busy->online) return std::nullopt;
    const JobTable& jobs = snapshot.state().jobs();
    const std::int64_t id = snapshot.lifecycles().RunnerNamed(object.name())->job;
    const event::Job job = jobs.contains(id) ? jobs.at(id) : event::Job{.queued = Time::max()};
    return WithInterruption(snapshot, object.key(), job.started.value_or(job.queued),
                            {{"offline-runner-still-busy", KindAndName(object)}, {"cancel-job"}});
  }
  const ObjectList blockers = BlockersOf(snapshot, object);
  if (blockers.empty() || depth == kMaxDepth) return ExplainFinalizerNotRemoved(snapshot, object);
  for (const kube::Object& blocker : blockers) {
    if (!blocker.IsBeingDeleted() && BusyRegistration(snapshot, blocker) == nullptr)
      return ExplainBlockerNotDeleted(snapshot, object, blocker);
    if (const auto why = FollowBlockers(snapshot, blocker, depth + 1))
      return why->LeadingTo({"waits-for-deletion", KindAndName(blocker)});
  }
  return std::nullopt;
}

bool IsAboutSecretOrPermission(const Cause& cause) {
  return std::ranges::any_of(ValuesOf(cause), [](const std::string& value) {
    return Contains(value, "secret") || Contains(value, "forbidden");
  });
}

}  // namespace

std::optional<Explanation> ExplainDeletionStuck(const Snapshot& snapshot,
                                                const kube::Object& object) {
  std::optional<Explanation> why = FollowBlockers(snapshot, object, 0);
  const kube::Object* ns = object.kind() == kube::kNamespaces.kind
                               ? &object
                               : snapshot.state().Find(kube::kNamespaces.kind, {"", object.ns()});
  // The usual remedy is to create the missing Secret or Role, which a Terminating namespace
  // refuses.
  if (why && ns != nullptr && ns->IsBeingDeleted() &&
      IsAboutSecretOrPermission(why->causes.back())) {
    why->remedy = {Remedy{"remove-finalizers-in-terminating-namespace"}};
  }
  return why;
}

}  // namespace arcsim::sim
