#include "fakes/apiserver/auth/rbac.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/go_text.h"

namespace arcsim::apiserver {
namespace {

bool ListsOrWildcards(const Json& list, std::string_view value) {
  return std::ranges::any_of(AsItems(list), [&](const Json& item) {
    const std::string_view listed = AsText(item);
    return listed == value || listed == "*";
  });
}

bool ResourceMatches(std::string_view pattern, const RequestInfo& request) {
  if (pattern == "*") return true;
  if (request.subresource.empty()) return pattern == request.resource;
  const std::size_t slash = pattern.find('/');
  if (slash == std::string_view::npos) return false;
  const std::string_view parent = pattern.substr(0, slash);
  return (parent == "*" || parent == request.resource) &&
         pattern.substr(slash + 1) == request.subresource;
}

std::string_view WithoutSubresource(std::string_view resource) {
  return resource.substr(0, resource.find('/'));
}

bool UrlMatches(std::string_view pattern, std::string_view path) {
  if (!pattern.ends_with('*')) return pattern == path;
  return path.starts_with(pattern.substr(0, pattern.find_last_not_of('*') + 1));
}

bool RoleAllows(const Json* role, const RequestInfo& request) {
  return role != nullptr && std::ranges::any_of(Items(*role, "rules"), [&](const Json& rule) {
           return RuleAllows(rule, request);
         });
}

// An account in a RoleBinding is in the binding's namespace unless it says otherwise.
const std::string& SubjectNamespace(const Json& subject, const Json& binding) {
  return Has(subject, "namespace") ? Text(subject, "namespace")
                                   : Text(binding, "metadata", "namespace");
}

// It is empty for a ClusterRole.
std::string_view RoleNamespace(const Json& binding) {
  if (Text(binding, "roleRef", "kind") == "ClusterRole") return "";
  return Text(binding, "metadata", "namespace");
}

std::string IndexedName(const Json& subject, const Json& binding) {
  if (Text(subject, "kind") != "ServiceAccount") return Text(subject, "name");
  return ServiceAccountUserName(SubjectNamespace(subject, binding), Text(subject, "name"));
}

std::string DescribeGrant(const Json& binding, const Json& subject) {
  std::string name = Text(binding, "metadata", "name");
  if (Has(binding, "metadata", "namespace")) name += "/" + Text(binding, "metadata", "namespace");
  std::string whom = Text(subject, "name");
  if (Text(subject, "kind") == "ServiceAccount") whom += "/" + SubjectNamespace(subject, binding);
  return fmt::format("{} {} of {} {} to {} {}", Text(binding, "kind"), Quote(name),
                     Text(binding, "roleRef", "kind"), Quote(Text(binding, "roleRef", "name")),
                     Text(subject, "kind"), Quote(whom));
}

}  // namespace

bool RuleAllows(const Json& rule, const RequestInfo& request) {
  if (!request.is_resource()) {
    return ListsOrWildcards(At(rule, "verbs"), request.verb) &&
           std::ranges::any_of(Items(rule, "nonResourceURLs"), [&](const Json& pattern) {
             return UrlMatches(AsText(pattern), request.path);
           });
  }
  const auto matches = [&](const Json& pattern) {
    return ResourceMatches(AsText(pattern), request);
  };
  return std::ranges::any_of(Items(rule, "resources"), matches) &&
         ListsOrWildcards(At(rule, "verbs"), request.verb) &&
         ListsOrWildcards(At(rule, "apiGroups"), request.group) &&
         (Items(rule, "resourceNames").empty() ||
          ContainsText(At(rule, "resourceNames"), request.name));
}

Rbac::Rbac(Store& store)
    : roles_(store.TableOf(kube::kRoles)), cluster_roles_(store.TableOf(kube::kClusterRoles)) {
  const auto reindex = [this](const Change* change) { Reindex(change); };
  const auto note = [this](const Change* change) { NoteRoleChange(change); };
  subscriptions_ = {store.TableOf(kube::kRoleBindings).Subscribe(reindex),
                    store.TableOf(kube::kClusterRoleBindings).Subscribe(reindex),
                    roles_.Subscribe(note), cluster_roles_.Subscribe(note)};
}

void Rbac::NoteRoleChange(const Change* change) {
  if (change == nullptr || role_uses_.contains(change->key)) ++roles_version_;
}

void Rbac::Reindex(const Change* change) {
  if (change == nullptr) return;
  for (const SharedJson& binding : {change->before, change->after}) {
    if (!binding) continue;
    const std::string role = StorageKey(RoleNamespace(*binding), Text(*binding, "roleRef", "name"));
    role_uses_[role] += binding == change->after ? 1 : -1;
    if (role_uses_[role] == 0) role_uses_.erase(role);
    for (const Json& subject : Items(*binding, "subjects")) {
      Index& index = Text(subject, "kind") == "Group" ? by_group_ : by_user_;
      auto& subjects = index[Text(*binding, "metadata", "namespace")];
      const std::string name = IndexedName(subject, *binding);
      Grants& grants = subjects[name];
      grants.roles_version.reset();
      if (binding == change->after) {
        grants.by_binding.try_emplace(change->key, Grant{binding, &subject});
      } else {
        grants.by_binding.erase(change->key);
        if (grants.by_binding.empty()) subjects.erase(name);
      }
    }
  }
}

bool Rbac::Allows(const User& user, const RequestInfo& request) const {
  const auto allows = [&](const Index& index, std::string_view subject) {
    return GrantsAllow(FindGrants(index, request.ns, subject), request) ||
           (!request.ns.empty() && GrantsAllow(FindGrants(index, "", subject), request));
  };
  return user.IsMaster() || allows(by_user_, user.name) ||
         std::ranges::any_of(user.groups,
                             [&](const std::string& group) { return allows(by_group_, group); });
}

const Rbac::Grants* Rbac::FindGrants(const Index& index, std::string_view ns,
                                     std::string_view subject) {
  const auto subjects = index.find(ns);
  if (subjects == index.end()) return nullptr;
  const auto grants = subjects->second.find(subject);
  return grants != subjects->second.end() ? &grants->second : nullptr;
}

bool Rbac::GrantsAllow(const Grants* grants, const RequestInfo& request) const {
  if (grants == nullptr) return false;
  if (grants->roles_version != roles_version_) GatherRules(*grants);
  const auto allowed_under = [&](std::string_view resource) {
    const auto rules = grants->rules.find(resource);
    return rules != grants->rules.end() &&
           std::ranges::any_of(rules->second,
                               [&](const Json& rule) { return RuleAllows(rule, request); });
  };
  return allowed_under(WithoutSubresource(request.resource)) || allowed_under("*");
}

void Rbac::GatherRules(const Grants& grants) const {
  grants.rules.clear();
  grants.roles_version = roles_version_;
  Json previous;
  for (const auto& [name, grant] : grants.by_binding) {
    const SharedJson role = RoleOf(*grant.binding);
    // ARC's controller is bound to an equal role for each scale set.
    if (!role || At(*role, "rules") == previous) continue;
    previous = At(*role, "rules");
    for (const Json& rule : AsItems(previous)) {
      if (Has(rule, "nonResourceURLs")) grants.rules["*"].push_back(rule);
      for (const Json& resource : Items(rule, "resources")) {
        grants.rules[std::string(WithoutSubresource(AsText(resource)))].push_back(rule);
      }
    }
  }
}

Status Rbac::Authorize(const User& user, const RequestInfo& request) const {
  if (Allows(user, request)) return {};
  std::string why = fmt::format("User {} cannot {} ", Quote(user.name), request.verb);
  if (request.is_resource()) {
    why += fmt::format(
        "resource {} in API group {} {}", Quote(request.ResourcePath()), Quote(request.group),
        request.ns.empty() ? "at the cluster scope" : "in the namespace " + Quote(request.ns));
  } else {
    why += "path " + Quote(request.path);
  }
  if (const std::string reason = Explain(user, request); !reason.empty()) why += ": " + reason;
  return Forbidden(request.subject(), why);
}

std::string Rbac::Explain(const User& user, const RequestInfo& request) const {
  if (user.IsMaster()) return "";
  std::string allowed_by;
  Visit(user, request.ns, [&](const Grant& grant, const Json* role) {
    if (RoleAllows(role, request)) allowed_by = DescribeGrant(*grant.binding, *grant.subject);
    return !allowed_by.empty();
  });
  if (!allowed_by.empty()) return "RBAC: allowed by " + allowed_by;
  const Strings errors = PermissionsOf(user, request.ns).errors;
  return errors.empty() ? "" : "RBAC: " + kube::Aggregate(errors);
}

Rbac::Permissions Rbac::PermissionsOf(const User& user, std::string_view ns) const {
  Permissions permissions;
  std::set<const Json*> seen;
  Visit(user, ns, [&](const Grant& grant, const Json* role) {
    if (!seen.insert(grant.binding.get()).second) return false;
    if (role == nullptr) {
      const Json& reference = At(*grant.binding, "roleRef");
      permissions.errors.push_back(
          NotFound({"rbac.authorization.k8s.io", Lower(Text(reference, "kind")),
                    Text(reference, "name")})
              .message());
    } else {
      const Json::array_t& rules = Items(*role, "rules");
      permissions.rules.insert(permissions.rules.end(), rules.begin(), rules.end());
    }
    return false;
  });
  return permissions;
}

SharedJson Rbac::RoleOf(const Json& binding) const {
  const Json& reference = At(binding, "roleRef");
  if (Text(reference, "kind") == "ClusterRole") {
    return cluster_roles_.Find("", Text(reference, "name"));
  }
  return roles_.Find(Text(binding, "metadata", "namespace"), Text(reference, "name"));
}

bool Rbac::Visit(const User& user, std::string_view ns, const GrantVisitor& visit) const {
  const auto visit_scope = [&](std::string_view scope) {
    return VisitGrants(by_user_, scope, user.name, visit) ||
           std::ranges::any_of(user.groups, [&](const std::string& group) {
             return VisitGrants(by_group_, scope, group, visit);
           });
  };
  return visit_scope("") || (!ns.empty() && visit_scope(ns));
}

bool Rbac::VisitGrants(const Index& index, std::string_view ns, std::string_view subject,
                       const GrantVisitor& visit) const {
  const Grants* grants = FindGrants(index, ns, subject);
  return grants != nullptr && std::ranges::any_of(grants->by_binding, [&](const auto& entry) {
           return visit(entry.second, RoleOf(*entry.second.binding).get());
         });
}

}  // namespace arcsim::apiserver
