// Finds requests that RBAC refuses, and still would. Other refusals, such as a quota's, show as the
// causes of other findings.

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/findings/checker.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

// The permission that a refused request lacked, in the form of a request. To set
// blockOwnerDeletion, that is `update` on the finalizers of the object's owner.
std::optional<event::ApiRequest> MissingPermission(const State& state, event::ApiRequest request) {
  if (Contains(request.message, fmt::format("cannot {} ", request.verb))) return request;
  if (!Contains(request.message, "blockOwnerDeletion")) return std::nullopt;
  static const StringMap owners = {
      {names::kRunnerSets.plural, names::kScaleSets.plural},
      {names::kRunners.plural, names::kRunnerSets.plural},
      {names::kLegacyReplicaSets.plural, names::kLegacyDeployments.plural},
      {names::kLegacyRunners.plural, names::kLegacyReplicaSets.plural}};
  const kube::Key key{request.ns, request.name};
  if (const std::string& owner = Lookup(owners, request.resource); !owner.empty()) {
    request.resource = owner;
  } else {
    // A pod or a Secret has the name of the runner or listener that owns it.
    const auto exists = [&](const kube::Resource& kind) {
      return state.Find(kind.kind, key) != nullptr;
    };
    const kube::Resource& kind = exists(names::kLegacyRunners) ? names::kLegacyRunners
                                 : exists(names::kRunners)     ? names::kRunners
                                                               : names::kListeners;
    request.group = kind.group;
    request.resource = kind.plural;
  }
  request.subresource = "finalizers";
  request.verb = "update";
  return request;
}

bool Allows(const kube::Object& role, const event::ApiRequest& permission) {
  return std::ranges::any_of(Items(role.json(), "rules"),
                             [&](const Json& rule) { return RuleAllows(rule, permission); });
}

// A RoleBinding that would grant the permission if the ServiceAccount that it names existed.
std::optional<Cause> FindBindingWithMissingSubject(const State& state,
                                                   const event::ApiRequest& permission) {
  for (const auto& [key, binding] : state.objects(kube::kRoleBindings.kind)) {
    const kube::Object* role =
        state.Find(kube::kRoles.kind, {key.ns, Text(binding.json(), "roleRef", "name")});
    if (key.ns != permission.ns || role == nullptr || !Allows(*role, permission)) continue;
    for (const Json& subject : Items(binding.json(), "subjects")) {
      const std::string& ns = Text(subject, "namespace");
      const kube::Key account{ns.empty() ? key.ns : ns, Text(subject, "name")};
      if (Text(subject, "kind") != kube::kServiceAccounts.kind ||
          state.Find(kube::kServiceAccounts.kind, account) != nullptr)
        continue;
      return Cause{"binding-subject-missing",
                   KindAndName(binding),
                   {{"serviceAccount", account.ToString()}}};
    }
  }
  return std::nullopt;
}

Remedy GrantRule(const event::ApiRequest& permission) {
  Json rule = {
      {"group", permission.group}, {"resource", ResourceOf(permission)}, {"verb", permission.verb}};
  if (permission.ns.empty()) return {"bind-cluster-role", std::move(rule)};
  rule["namespace"] = permission.ns;
  return {"bind-role", std::move(rule)};
}

reports::Symptom ForbiddenSymptom(const event::ApiRequest& permission) {
  Json evidence = {
      {"user", permission.user}, {"verb", permission.verb}, {"resource", ResourceOf(permission)}};
  if (permission.ns.empty()) return {"forbidden-in-cluster", std::move(evidence)};
  evidence["namespace"] = permission.ns;
  return {"forbidden-in-namespace", std::move(evidence)};
}

// Nothing if it has since been granted.
std::optional<Explanation> ExplainNotGranted(const State& state,
                                             const event::ApiRequest& permission) {
  Strings bound;
  for (const kube::Object& role : RolesOf(state, permission)) {
    if (Allows(role, permission)) return std::nullopt;
    bound.push_back(KindAndName(role));
  }
  const Cause lack = bound.empty()
                         ? Cause{"no-role-bound", RequesterOf(permission)}
                         : Cause{"roles-lack-rule", RequesterOf(permission), {{"roles", bound}}};
  const std::optional<Cause> binding = FindBindingWithMissingSubject(state, permission);
  if (!binding) return Explanation(lack, GrantRule(permission));
  const Remedy correct{"correct-binding-subject",
                       {{"alternative", reports::AsEvidence(GrantRule(permission))}}};
  return Explanation(*binding, correct).LeadingTo(lack);
}

bool StillMatters(const Snapshot& snapshot, const ErrorHistory::FailingRequest& failing) {
  const event::ApiRequest& request = failing.request;
  if (request.pod.empty()) return true;
  const auto account = ServiceAccountOf(request.user);
  if (account && snapshot.state().Find(kube::kServiceAccounts.kind, *account) == nullptr)
    return false;
  for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
    if (scale_set.ns() == request.ns && !scale_set.IsBeingDeleted()) return true;
  }
  // At the end of an uninstall, the controller's last few requests can come after its Role has
  // gone.
  constexpr std::int64_t kTeardownRefusals = 3;
  return (request.ns.empty() || failing.error.count > kTeardownRefusals) &&
         snapshot.IsCurrent(&failing.error);
}

class ForbiddenChecker final : public Checker {
 public:
  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
      const event::ApiRequest& request = failing.request;
      if (request.code != 403 || !StillMatters(snapshot, failing)) continue;
      const auto add = [&](reports::Symptom symptom, Explanation why) {
        Strings group = {Dump(symptom.evidence)};
        findings.Add({.object = RequesterOf(request),
                      .symptom = std::move(symptom),
                      .why = std::move(why),
                      .group = std::move(group),
                      .count = failing.error.count});
      };
      if (Contains(request.message, "not currently held")) {
        add({"escalation-forbidden"}, ExplainRefusedRequest(request));
      } else if (const auto permission = MissingPermission(snapshot.state(), request)) {
        if (auto why = ExplainNotGranted(snapshot.state(), *permission))
          add(ForbiddenSymptom(*permission), *std::move(why));
      }
    }
  }
};

}  // namespace

std::unique_ptr<Checker> MakeForbiddenChecker() { return std::make_unique<ForbiddenChecker>(); }

}  // namespace arcsim::sim
