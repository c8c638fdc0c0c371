#include "sim/commands/check/rbac_use.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "sim/findings/explanation.h"
#include "sim/findings/rbac.h"

namespace arcsim::check {

void RbacUse::Note(const sim::State& state, const event::ApiRequest& request) {
  if (request.group == kube::kRoles.group && !IsOneOf(request.verb, {"get", "list", "watch"}))
    seen_.clear();
  if (request.pod.empty()) return;
  const Strings any_name = {request.user, request.ns, request.verb, request.group,
                            sim::ResourceOf(request)};
  if (seen_.contains(any_name)) return;
  Strings this_name = any_name;
  this_name.push_back(request.name);
  if (seen_.contains(this_name)) return;

  bool has_resource_names = false;
  for (const kube::Object& role : sim::RolesOf(state, request)) {
    Grants& grants = grants_[{request.user, sim::KindAndName(role)}];
    for (const Json& rule : Items(role.json(), "rules")) {
      has_resource_names = has_resource_names || Has(rule, "resourceNames");
      const bool allows = sim::RuleAllows(rule, request);
      for (const std::string& resource : ToStrings(At(rule, "resources"))) {
        for (const std::string& verb : ToStrings(At(rule, "verbs"))) {
          grants[resource][verb] |= allows && (verb == request.verb || verb == "*") &&
                                    (resource == sim::ResourceOf(request) || resource == "*");
        }
      }
    }
  }
  seen_.insert(has_resource_names ? this_name : any_name);
}

std::string RbacUse::Table() const {
  std::string table;
  for (const auto& [holder, grants] : grants_) {
    table += fmt::format("\n{}, through {}\n  {:<34}{:<42}granted, and not used\n", holder.first,
                         holder.second, "resource", "used");
    for (const auto& [resource, verbs] : grants) {
      Strings used;
      Strings unused;
      for (const auto& [verb, was_used] : verbs) (was_used ? used : unused).push_back(verb);
      table += fmt::format("  {:<34}{:<42}{}\n", resource, used.empty() ? "-" : Join(used, ", "),
                           unused.empty() ? "-" : Join(unused, ", "));
    }
  }
  return table;
}

}  // namespace arcsim::check
