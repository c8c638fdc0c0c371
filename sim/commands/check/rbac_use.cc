#include "sim/commands/check/rbac_use.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/explanation.h"
#include "sim/findings/rbac.h"

namespace arcsim::check {

void RbacUse::Note(const sim::State& state, const event::ApiRequest& request) {
  if (request.pod.empty()) return;
  for (const kube::Object& role : sim::RolesOf(state, request)) {
    Grants& grants = grants_[{request.user, sim::KindAndName(role)}];
    for (const Json& rule : Items(role.json(), "rules")) {
      const bool allows = sim::RuleAllows(rule, request);
      for (const std::string& resource : ToStrings(At(rule, "resources"))) {
        for (const std::string& verb : ToStrings(At(rule, "verbs"))) {
          grants[resource][verb] |= allows && (verb == request.verb || verb == "*") &&
                                    (resource == sim::ResourceOf(request) || resource == "*");
        }
      }
    }
  }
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
