#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

const Strings& OrdinaryVerbs() {
  static const Strings verbs = {"create", "delete", "deletecollection", "get",
                                "list",   "patch",  "update",           "watch"};
  return verbs;
}

struct Permission {
  kube::Key role;
  std::string resource;  // Perhaps with a subresource, as in pods/status.
  Strings verbs;
  Location location;
};

Permission ReadPermission(const Node& node) {
  Permission permission{.role = {node.TextOr("namespace"), node.Require("role").ToText()},
                        .resource = node.Require("resource").ToText(),
                        .location = node.Require("resource").location()};
  Strings known = OrdinaryVerbs();
  known.insert(known.end(), {"bind", "escalate", "impersonate", "use", "*"});
  for (const Node& verb : node.Require("verbs").OneOrMore()) {
    permission.verbs.push_back(verb.ToChoice(known, "verb"));
  }
  return permission;
}

// The API group that serves the permission's resource.
std::string GroupOf(const Permission& permission, World& world) {
  std::string plural = permission.resource.substr(0, permission.resource.find('/'));
  if (plural == "*") return plural;
  Strings plurals;
  for (const kube::Resource& resource : world.api_server().Resources()) {
    if (resource.plural == plural) return resource.group;
    plurals.push_back(resource.plural);
  }
  throw InputError(permission.location, fmt::format("the cluster serves no resource {}{}",
                                                    Quote(plural), Suggestion(plural, plurals)));
}

Result<Json> WithGranted(const Json& rules, const Permission& permission,
                         const std::string& group) {
  Json more = rules;
  more.push_back(
      {{"apiGroups", {group}}, {"resources", {permission.resource}}, {"verbs", permission.verbs}});
  return more;
}

Strings Without(Strings all, const Strings& unwanted) {
  std::erase_if(all, [&](const std::string& one) { return std::ranges::count(unwanted, one) > 0; });
  return all;
}

// A rule that also names other resources is split, so that they keep their verbs.
Result<Json> WithRevoked(const Json& rules, const Permission& permission,
                         const std::string& group) {
  const auto expand_wildcard = [](const Strings& verbs) {
    return std::ranges::count(verbs, "*") > 0 ? OrdinaryVerbs() : verbs;
  };
  Json kept = Json::array();
  for (const Json& rule : AsItems(rules)) {
    const Strings verbs = expand_wildcard(ToStrings(At(rule, "verbs")));
    const Strings remaining = Without(verbs, expand_wildcard(permission.verbs));
    const bool in_group =
        ContainsText(At(rule, "apiGroups"), group) || ContainsText(At(rule, "apiGroups"), "*");
    const bool grants = in_group && remaining != verbs;
    if (grants && permission.resource != "*" && ContainsText(At(rule, "resources"), "*")) {
      return Status::Error(
          "the role grants that through the resource \"*\"; patch its rules instead");
    }
    if (!grants || !ContainsText(At(rule, "resources"), permission.resource)) {
      kept.push_back(rule);
      continue;
    }
    const Strings others = Without(ToStrings(At(rule, "resources")), {permission.resource});
    if (!others.empty()) kept.push_back(rule)["resources"] = others;
    if (!remaining.empty()) {
      kept.push_back(rule).update({{"resources", {permission.resource}}, {"verbs", remaining}});
    }
  }
  if (kept != rules) return kept;
  return Status::Error(fmt::format("there is nothing to revoke: {} does not grant {} on {}",
                                   permission.role.ToString(), Join(permission.verbs, ", "),
                                   permission.resource));
}

using RuleEdit = Result<Json> (*)(const Json& rules, const Permission&, const std::string& group);

Task<Status> EditRules(kube::Client& client, Permission permission, std::string group,
                       RuleEdit edit) {
  const kube::Resource& kind = permission.role.ns.empty() ? kube::kClusterRoles : kube::kRoles;
  ARCSIM_CO_ASSIGN(const kube::Object role, co_await client.Get(kind, permission.role));
  ARCSIM_CO_ASSIGN(Json rules, edit(At(role.json(), "rules"), permission, group));
  co_return (co_await client.Patch(kind, permission.role, {{"rules", std::move(rules)}})).status();
}

Action ReadRoleEdit(const Node& node, RuleEdit edit) {
  return [permission = ReadPermission(node), edit](StepContext& context, kube::Client& client) {
    return context.Await(EditRules(client, permission, GroupOf(permission, context.world()), edit));
  };
}

Action ReadGrant(const Node& node, ScenarioBuilder& /*builder*/) {
  return ReadRoleEdit(node, WithGranted);
}
Action ReadRevoke(const Node& node, ScenarioBuilder& /*builder*/) {
  return ReadRoleEdit(node, WithRevoked);
}

}  // namespace

std::vector<StepKind> RoleSteps() {
  const Keys permission = {{"role", schema::Ref("text"), kRequired},
                           {"namespace", schema::Ref("text")},
                           {"resource", schema::Ref("text"), kRequired},
                           {"verbs", schema::Ref("texts"), kRequired}};
  return {
      {.verb = "revoke", .keys = permission, .read = ReadRevoke, .makes_requests = true},
      {.verb = "grant", .keys = permission, .read = ReadGrant, .makes_requests = true},
  };
}

}  // namespace arcsim::sim
