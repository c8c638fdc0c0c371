#include "fakes/apiserver/auth/escalation.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

// The verbs of `wanted` that the caller may not use on `target`.
Strings VerbsNotHeld(const Rbac& rbac, const Call& call, const Json& wanted, RequestInfo target) {
  target.ns = call.info.ns;
  Strings missing;
  for (const Json& verb : Items(wanted, "verbs")) {
    target.verb = AsText(verb);
    if (!rbac.Allows(*call.user, target)) {
      missing.push_back(target.verb);
    }
  }
  return missing;
}

// The missing verbs, by the text that describes what they would apply to.
using Shortfall = std::map<std::string, Strings>;

void AddMissingVerbs(const Rbac& rbac, const Call& call, const Json& rule, Shortfall& shortfall) {
  Strings names = ToStrings(At(rule, "resourceNames"));
  if (names.empty()) names.emplace_back();
  for (const std::string& group : ToStrings(At(rule, "apiGroups"))) {
    for (const std::string& resource : ToStrings(At(rule, "resources"))) {
      const std::size_t slash = std::min(resource.find('/'), resource.size());
      for (const std::string& name : names) {
        const Strings verbs =
            VerbsNotHeld(rbac, call, rule,
                         {.group = group,
                          .resource = resource.substr(0, slash),
                          .subresource = resource.substr(std::min(slash + 1, resource.size())),
                          .name = name});
        if (verbs.empty()) continue;
        Strings& missing = shortfall[fmt::format(
            "APIGroups:[{}], Resources:[{}]{}", Quote(group), Quote(resource),
            name.empty() ? "" : fmt::format(", ResourceNames:[{}]", Quote(name)))];
        missing.insert(missing.end(), verbs.begin(), verbs.end());
      }
    }
  }
}

Status CheckHeld(const Rbac& rbac, const Call& call, const Json& rules, const std::string& name) {
  Shortfall shortfall;
  std::set<std::string> lines;
  for (const Json& rule : AsItems(rules)) {
    AddMissingVerbs(rbac, call, rule, shortfall);
    for (const std::string& url : ToStrings(At(rule, "nonResourceURLs"))) {
      for (const std::string& verb : VerbsNotHeld(rbac, call, rule, {.path = url})) {
        lines.insert(fmt::format("{{NonResourceURLs:[{}], Verbs:[{}]}}", Quote(url), Quote(verb)));
      }
    }
  }
  for (const auto& [target, verbs] : shortfall) {
    lines.insert(fmt::format("{{{}, Verbs:{}}}", target, QuotedList(verbs)));
  }
  if (lines.empty()) return {};
  std::string why = fmt::format(
      "user {} (groups={}) is attempting to grant RBAC permissions not currently held:\n{}",
      Quote(call.user->name), QuotedList(call.user->groups),
      Join({lines.begin(), lines.end()}, "\n"));
  const Rbac::Permissions held = rbac.PermissionsOf(*call.user, call.info.ns);
  if (!held.errors.empty()) why += fmt::format("; resolution errors: [{}]", Join(held.errors, " "));
  return Forbidden(call.kind->Named(name), why);
}

// The garbage collector and other controllers may change the owners and finalizers of roles that
// they could not grant.
bool ChangesOnlyCollectorFields(Json object, Json old) {
  for (Json* side : {&object, &old}) {
    for (const char* field : {"finalizers", "ownerReferences", "managedFields"}) {
      (*side)["metadata"].erase(field);
    }
  }
  return object == old;
}

Status CheckRole(const Rbac& rbac, const Call& call, const Json& role, const Json* old) {
  RequestInfo escalation = call.info;
  escalation.verb = "escalate";
  if (rbac.Allows(*call.user, escalation)) return {};
  const std::string& name = Text(role, "metadata", "name");
  ARCSIM_TRY(CheckHeld(rbac, call, At(role, "rules"), name));

  // An aggregationRule could add any permission, so its writer must hold them all.
  const auto aggregates = [](const Json* object) {
    return object != nullptr && !Items(*object, "aggregationRule", "clusterRoleSelectors").empty();
  };
  if (!aggregates(&role) && !aggregates(old)) return {};
  if (rbac.Allows(*call.user, {.verb = "*", .group = "*", .resource = "*"}) &&
      rbac.Allows(*call.user, {.verb = "*", .path = "*"})) {
    return {};
  }
  return Forbidden(call.kind->Named(name),
                   "must have cluster-admin privileges to use the aggregationRule");
}

Status CheckBinding(const Rbac& rbac, const Call& call, const Json& binding) {
  const Json& reference = At(binding, "roleRef");
  if (rbac.Allows(*call.user, {.verb = "bind",
                               .group = Text(reference, "apiGroup"),
                               .resource = Lower(Text(reference, "kind")) + "s",
                               .ns = call.info.ns,
                               .name = Text(reference, "name")})) {
    return {};
  }
  const SharedJson role = rbac.RoleOf(binding);
  // A real server names the role, but the resource of the binding.
  if (!role) return NotFound(call.kind->Named(Text(reference, "name")));
  return CheckHeld(rbac, call, At(*role, "rules"), Text(binding, "metadata", "name"));
}

}  // namespace

Status CheckEscalation(const Rbac& rbac, const Call& call, const Json& object, const Json* old) {
  if (call.kind->resource.group != kRbacGroup || call.user->IsMaster()) return {};
  if (old != nullptr && ChangesOnlyCollectorFields(object, *old)) return {};
  return call.kind->resource.kind.ends_with("Binding") ? CheckBinding(rbac, call, object)
                                                       : CheckRole(rbac, call, object, old);
}

}  // namespace arcsim::apiserver
