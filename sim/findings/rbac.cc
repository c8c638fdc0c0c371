#include "sim/findings/rbac.h"

#include "core/base/text.h"
#include "core/kube/resource.h"

namespace arcsim::sim {
namespace {

bool Binds(const kube::Object& binding, const std::string& user) {
  return std::ranges::any_of(Items(binding.json(), "subjects"), [&](const Json& subject) {
    if (Text(subject, "kind") != "ServiceAccount") return Text(subject, "name") == user;
    return ServiceAccountOf(user) == SubjectAccountOf(binding, subject);
  });
}

}  // namespace

std::optional<kube::Key> ServiceAccountOf(const std::string& user) {
  const Strings parts = Split(user, ':');
  if (parts.size() != 4 || !user.starts_with("system:serviceaccount:")) return std::nullopt;
  return kube::Key{parts[2], parts[3]};
}

std::string UserNameOf(const kube::Key& account) {
  return Concatenate({"system:serviceaccount:", account.ns, ":", account.name});
}

kube::Key SubjectAccountOf(const kube::Object& binding, const Json& subject) {
  const std::string& ns = Text(subject, "namespace");
  return {ns.empty() ? binding.ns() : ns, Text(subject, "name")};
}

std::string RequesterOf(const event::ApiRequest& request) {
  const auto account = ServiceAccountOf(request.user);
  return account ? "ServiceAccount " + account->ToString() : "User " + request.user;
}

std::vector<kube::Object> RolesOf(const State& state, const event::ApiRequest& request) {
  std::vector<kube::Object> roles;
  for (const kube::Resource* bindings : {&kube::kClusterRoleBindings, &kube::kRoleBindings}) {
    for (const auto& [key, binding] : state.objects(bindings->kind)) {
      if ((!key.ns.empty() && key.ns != request.ns) || !Binds(binding, request.user)) continue;
      const Json& bound = At(binding.json(), "roleRef");
      const kube::Key role{Text(bound, "kind") == "Role" ? key.ns : "", Text(bound, "name")};
      if (const kube::Object* found = state.Find(Text(bound, "kind"), role))
        roles.push_back(*found);
    }
  }
  return roles;
}

bool RbacAllows(const State& state, const event::ApiRequest& request) {
  Strings subjects = {request.user, "system:authenticated"};
  if (const auto account = ServiceAccountOf(request.user)) {
    subjects.insert(subjects.end(),
                    {"system:serviceaccounts", "system:serviceaccounts:" + account->ns});
  }
  event::ApiRequest as_subject = request;
  for (const std::string& subject : subjects) {
    as_subject.user = subject;
    for (const kube::Object& role : RolesOf(state, as_subject)) {
      if (RoleAllows(role, request)) return true;
    }
  }
  return false;
}

std::string ResourceOf(const event::ApiRequest& request) {
  return request.subresource.empty() ? request.resource
                                     : request.resource + "/" + request.subresource;
}

bool RuleAllows(const Json& rule, const event::ApiRequest& request) {
  const auto lists = [&](const char* field, const std::string& value) {
    return ContainsText(At(rule, field), value) || ContainsText(At(rule, field), "*");
  };
  return lists("verbs", request.verb) && lists("apiGroups", request.group) &&
         lists("resources", ResourceOf(request)) &&
         (!Has(rule, "resourceNames") || lists("resourceNames", request.name));
}

bool RoleAllows(const kube::Object& role, const event::ApiRequest& request) {
  return std::ranges::any_of(Items(role.json(), "rules"),
                             [&](const Json& rule) { return RuleAllows(rule, request); });
}

}  // namespace arcsim::sim
