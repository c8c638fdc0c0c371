// Finds requests that RBAC refuses, and still would. Other refusals, such as a quota's, show as the
// causes of other findings.

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"
#include "sim/findings/needed_permissions.h"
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

// A RoleBinding that would grant the permission if the ServiceAccount that it names existed.
std::optional<Cause> FindBindingWithMissingSubject(const Snapshot& snapshot,
                                                   const event::ApiRequest& permission) {
  const State& state = snapshot.state();
  for (const auto& [key, binding] : state.objects(kube::kRoleBindings.kind)) {
    const kube::Object* role =
        state.Find(kube::kRoles.kind, {key.ns, Text(binding.json(), "roleRef", "name")});
    if (key.ns != permission.ns || role == nullptr || !RoleAllows(*role, permission)) continue;
    for (const Json& subject : Items(binding.json(), "subjects")) {
      const kube::Key account = SubjectAccountOf(binding, subject);
      if (Text(subject, "kind") != kube::kServiceAccounts.kind ||
          !snapshot.coverage().Lists(kube::kServiceAccounts, account.ns) ||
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
std::optional<Explanation> ExplainNotGranted(const Snapshot& snapshot,
                                             const event::ApiRequest& permission) {
  if (snapshot.IsGranted(permission)) return std::nullopt;
  if (!ListsRbac(snapshot.coverage(), permission.ns)) {
    return Explanation({"api-request-refused",
                        RequesterOf(permission),
                        {{"error", ShortenError(permission.message)}}},
                       GrantRule(permission));
  }
  Strings bound;
  for (const kube::Object& role : RolesOf(snapshot.state(), permission))
    bound.push_back(KindAndName(role));
  const Cause lack = bound.empty()
                         ? Cause{"no-role-bound", RequesterOf(permission)}
                         : Cause{"roles-lack-rule", RequesterOf(permission), {{"roles", bound}}};
  const std::optional<Cause> binding = FindBindingWithMissingSubject(snapshot, permission);
  if (!binding) return Explanation(lack, GrantRule(permission));
  const Remedy correct{"correct-binding-subject",
                       {{"alternative", reports::AsEvidence(GrantRule(permission))}}};
  return Explanation(*binding, correct).LeadingTo(lack);
}

bool IsRefusalRelevant(const Snapshot& snapshot, const ErrorHistory::FailingRequest& failing) {
  const event::ApiRequest& request = failing.request;
  if (request.pod.empty()) return true;
  const auto account = ServiceAccountOf(request.user);
  if (account && snapshot.coverage().Lists(kube::kServiceAccounts, account->ns) &&
      snapshot.state().Find(kube::kServiceAccounts.kind, *account) == nullptr)
    return false;
  // Logs do not show a request that succeeds, and without the roles nothing else would.
  if (!ListsRbac(snapshot.coverage(), request.ns) && !snapshot.IsCurrent(&failing.error))
    return false;
  for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
    if (scale_set.ns() == request.ns && !scale_set.IsBeingDeleted()) return true;
  }
  // The controller needs its rights in its own namespace even when there is no scale set. It never
  // retries an Event, so a single refusal of one is enough to report.
  if (account && account->ns == request.ns && request.resource == "events") return true;
  // At the end of an uninstall, the controller's last few requests can come after its Role has
  // gone.
  constexpr std::int64_t kTeardownRefusals = 3;
  return (request.ns.empty() || failing.error.count > kTeardownRefusals) &&
         snapshot.IsCurrent(&failing.error);
}

// A log does not show the request that at last succeeded, but a dump has the Role that it made.
bool WasRoleCreatedSince(const Snapshot& snapshot, const ErrorHistory::FailingRequest& failing) {
  return snapshot.coverage().is_dump() &&
         std::ranges::any_of(snapshot.state().objects(kube::kRoles.kind), [&](const auto& role) {
           return Contains(failing.request.message, Quote(role.first.name) + " is forbidden") &&
                  role.second.created() + 1s >= failing.error.last;
         });
}

// The requests that the controller would make for this scale set now, and that RBAC does not allow.
// Once the listener is polling, and unless a runner's deletion is stuck, it makes only those for
// runners and their pods.
std::vector<event::ApiRequest> NeededRequestsNotAllowed(const Snapshot& snapshot,
                                                        const scaleset::ScaleSet& scale_set) {
  std::vector<event::ApiRequest> refused = RequestsNotAllowed(snapshot, scale_set);
  if (refused.empty() || ExplainListenerNotPolling(snapshot, scale_set)) return refused;
  for (const auto& [key, runner] : snapshot.state().objects(names::kRunners.kind)) {
    const auto deleted = ParseTime(Text(runner.metadata(), "deletionTimestamp"));
    if (key.ns == scale_set.ns() && deleted &&
        snapshot.HasPassed(snapshot.thresholds().stuck_finalizer, *deleted))
      return refused;
  }
  refused = RequestsNotAllowed(snapshot, scale_set, names::kRunnerSets.kind);
  return refused.empty() ? RequestsNotAllowed(snapshot, scale_set, names::kRunners.kind) : refused;
}

class ForbiddenChecker final : public Checker {
 public:
  void Report(const Snapshot& snapshot, FindingList& findings) override {
    for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
      const event::ApiRequest& request = failing.request;
      if (request.code != 403 || !IsRefusalRelevant(snapshot, failing)) continue;
      const auto add = [&](reports::Symptom symptom, Explanation why) {
        Strings group = {Dump(symptom.evidence)};
        findings.Add({.object = RequesterOf(request),
                      .symptom = std::move(symptom),
                      .why = std::move(why),
                      .group = std::move(group),
                      .count = failing.error.count});
      };
      if (Contains(request.message, "not currently held")) {
        if (!WasRoleCreatedSince(snapshot, failing))
          add({"escalation-forbidden"}, ExplainRefusedRequest(request));
      } else if (const auto permission = MissingPermission(snapshot.state(), request)) {
        if (auto why = ExplainNotGranted(snapshot, *permission))
          add(ForbiddenSymptom(*permission), *std::move(why));
      }
    }
    if (snapshot.coverage().is_dump()) ReportFromRoles(snapshot, findings);
  }

 private:
  // A dump may have no log of the refusals, but its roles show what they would be.
  static void ReportFromRoles(const Snapshot& snapshot, FindingList& findings) {
    std::set<std::pair<std::string, std::string>> reported;  // Users and namespaces.
    for (const auto& [kind, failing] : snapshot.errors().failing_requests()) {
      if (Contains(failing.request.message, "cannot ") && !snapshot.IsGranted(failing.request))
        reported.emplace(failing.request.user, failing.request.ns);
    }
    for (const scaleset::ScaleSet& scale_set : snapshot.ScaleSets()) {
      for (const event::ApiRequest& request : NeededRequestsNotAllowed(snapshot, scale_set)) {
        Explanation why = *ExplainNotGranted(snapshot, request);
        // A wrong or missing binding takes many permissions with it, and the first stands for all.
        if (!reported.emplace(request.user, request.ns).second) continue;
        findings.Add({.object = RequesterOf(request),
                      .symptom = ForbiddenSymptom(request),
                      .why = std::move(why)});
      }
    }
  }
};

}  // namespace

std::unique_ptr<Checker> MakeForbiddenChecker() { return std::make_unique<ForbiddenChecker>(); }

}  // namespace arcsim::sim
