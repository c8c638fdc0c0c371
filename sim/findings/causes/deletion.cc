// Why an object that is being deleted has not gone.

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

bool IsArcs(const kube::Object& object) { return object.api_version().starts_with("actions."); }

// Everything in a namespace, of a CRD's kind, or owned by an object deleted in the foreground.
std::vector<kube::Object> Dependents(const Inquiry& inquiry, const kube::Object& object) {
  const bool is_namespace = object.kind() == "Namespace";
  const bool is_crd = object.kind() == "CustomResourceDefinition";
  std::vector<kube::Object> dependents;
  if (!is_namespace && !is_crd && !object.HasFinalizer("foregroundDeletion")) return dependents;
  for (const auto& [kind, objects] : inquiry.state().objects_by_kind()) {
    for (const auto& [key, other] : objects) {
      if ((is_namespace && key.ns == object.name()) ||
          (is_crd && kind == Text(object.spec(), "names", "kind")) ||
          Text(other.controller(), "uid") == object.uid()) {
        dependents.push_back(other);
      }
    }
  }
  return dependents;
}

// What must go before this object can.
std::vector<kube::Object> AwaitedObjects(const Inquiry& inquiry, const kube::Object& object) {
  const kube::Object* one = nullptr;
  if (object.kind() == "EphemeralRunnerSet") return inquiry.OwnedBy(object, "EphemeralRunner");
  if (object.kind() == "AutoscalingRunnerSet") {
    one = inquiry.ListenerOf(object);
    if (one == nullptr) return inquiry.OwnedBy(object, "EphemeralRunnerSet");
  } else if (object.HasFinalizer(kCleanupProtection)) {
    one = inquiry.state().Find(
        "AutoscalingRunnerSet",
        {object.ns(), ReplaceAll(object.label("actions.github.com/scale-set-name"), "_", "-")});
  } else if (IsArcs(object) && !inquiry.IsCurrent(inquiry.evidence().ReconcileError(object))) {
    one = inquiry.state().Find("Pod", object.key());
    if (one != nullptr && !one->IsBeingDeleted()) one = nullptr;
  }
  return one != nullptr ? std::vector{*one} : Dependents(inquiry, object);
}

// For an object that waits for nothing else.
Explanation WhyNotReleased(const Inquiry& inquiry, const kube::Object& object) {
  if (object.HasFinalizer(kCleanupProtection)) {
    return {{"the controller takes it off as it finalizes the AutoscalingRunnerSet, and that has "
             "gone without it"},
            "take it off by hand"};
  }
  const auto is_arcs = [](const std::string& finalizer) { return Contains(finalizer, "actions."); };
  if (IsArcs(object) && std::ranges::any_of(ToStrings(object.finalizers()), is_arcs)) {
    return WhyUnattended(inquiry, object);
  }
  if (object.kind() == "Pod" && object.finalizers().empty()) {
    return WhyNotRunning(inquiry, object)
        .value_or(Explanation{{"its containers have not stopped"},
                              "wait out its grace period, or delete it by force"});
  }
  return {{Join(ToStrings(object.finalizers()), " and ") +
           " is not ARC's, and whatever set it has not taken it off"},
          "start the controller that set it, or take it off by hand once what it guards is no "
          "longer needed"};
}

Explanation WhyKept(const Inquiry& inquiry, const kube::Object& object,
                    const kube::Object& awaited) {
  if (IsArcs(object)) {
    return WhyUnattended(inquiry, object).Behind("it has yet to delete " + Mention(awaited));
  }
  return {{fmt::format("it is kept for as long as {} exists", Mention(awaited))},
          "delete that as well, or take the finalizer off and make this object again"};
}

// The registration of a runner or its pod, if GitHub would refuse to remove it.
const event::Runner* BusyRegistration(const Inquiry& inquiry, const kube::Object& object) {
  if (object.kind() != "Pod" && !object.kind().ends_with("Runner")) return nullptr;
  const Lives::Runner* life = inquiry.lives().RunnerNamed(object.name());
  const bool busy = life != nullptr && life->registration && life->registration->busy &&
                    !life->registration->removed;
  return busy ? &*life->registration : nullptr;
}

std::optional<Explanation> FollowHold(const Inquiry& inquiry, const kube::Object& object,
                                      int depth) {
  constexpr int kLongestChain = 8;  // Owner references can form a ring.
  if (const event::Runner* busy = BusyRegistration(inquiry, object)) {
    if (busy->online) return std::nullopt;
    return Explanation{{"GitHub will not remove a runner that has a job, and has not yet given "
                        "this silent one up"},
                       "cancel the job, or wait for GitHub to fail it"};
  }
  const std::vector<kube::Object> awaited = AwaitedObjects(inquiry, object);
  if (awaited.empty() || depth == kLongestChain) return WhyNotReleased(inquiry, object);
  for (const kube::Object& other : awaited) {
    if (!other.IsBeingDeleted() && BusyRegistration(inquiry, other) == nullptr)
      return WhyKept(inquiry, object, other);
    if (const auto why = FollowHold(inquiry, other, depth + 1))
      return why->Behind("it waits for " + Mention(other));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Explanation> WhyHeld(const Inquiry& inquiry, const kube::Object& object) {
  std::optional<Explanation> why = FollowHold(inquiry, object, 0);
  const kube::Object* ns =
      object.kind() == "Namespace" ? &object : inquiry.state().Find("Namespace", {"", object.ns()});
  // What the controller lacks cannot be put back into a namespace that is going.
  if (why && ns != nullptr && ns->IsBeingDeleted() &&
      (Contains(why->causes.back(), "secret") || Contains(why->causes.back(), "forbidden"))) {
    why->remedy =
        "nothing can be made in a Terminating namespace, so take ARC's finalizers off by hand and "
        "remove the scale set from GitHub; next time, uninstall it before deleting its namespace";
  }
  return why;
}

}  // namespace arcsim::sim
