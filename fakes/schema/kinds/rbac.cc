#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/kinds/kinds.h"

namespace arcsim::schema {
namespace {

constexpr std::string_view kRbacGroup = "rbac.authorization.k8s.io";

bool IsNamespaced(Field object) { return Has(object.json(), "metadata", "namespace"); }

void CheckPolicyRule(Field rule, bool namespaced) {
  rule["verbs"].Require("verbs must contain at least one value");
  const Field urls = rule["nonResourceURLs"];
  if (urls.empty()) {
    rule["apiGroups"].Require("resource rules must supply at least one api group");
    rule["resources"].Require("resource rules must supply at least one resource");
    return;
  }
  if (namespaced) urls.Invalid("namespaced rules cannot apply to non-resource URLs");
  if (!rule["apiGroups"].empty() || !rule["resources"].empty() || !rule["resourceNames"].empty()) {
    urls.Invalid("rules cannot apply to both regular resources and non-resource URLs");
  }
}

void CheckRole(Field role, const Json& /*old*/) {
  for (const Field rule : role["rules"].items()) CheckPolicyRule(rule, IsNamespaced(role));
  const Field aggregation = role["aggregationRule"];
  if (!aggregation.present()) return;
  const Field selectors = aggregation["clusterRoleSelectors"];
  selectors.Require("at least one clusterRoleSelector required if aggregationRule is non-nil");
  for (const Field selector : selectors.items()) {
    const std::size_t earlier = role.report().errors().size();
    CheckLabelSelector(selector);
    if (role.report().errors().size() > earlier)
      selector.Invalid(nullptr, "invalid label selector.");
  }
}

void DefaultBinding(Json& binding) {
  if (Text(binding, "roleRef", "apiGroup").empty()) {
    EnsureObject(binding, "roleRef")["apiGroup"] = kRbacGroup;
  }
  for (Json& subject : FindItems(binding, "subjects")) {
    if (IsOneOf(Text(subject, "kind"), {"User", "Group"}))
      SetDefault(&subject, "apiGroup", kRbacGroup);
  }
}

void CheckSubject(Field subject, bool namespaced) {
  const Field name = subject["name"];
  const Field kind = subject["kind"];
  name.Require();
  kind.CheckOneOf({"ServiceAccount", "User", "Group"});
  if (kind.text() == "ServiceAccount") {
    if (!name.empty()) name.Check(kube::CheckDnsSubdomain);
    subject["apiGroup"].CheckOneOf({""});
    if (!namespaced) subject["namespace"].Require();
  } else if (IsOneOf(kind.text(), {"User", "Group"})) {
    subject["apiGroup"].CheckOneOf({kRbacGroup});
  }
}

void CheckBinding(Field binding, const Json& /*old*/) {
  const Field role = binding["roleRef"];
  role["apiGroup"].CheckOneOf({kRbacGroup});
  if (IsNamespaced(binding)) {
    role["kind"].CheckOneOf({"Role", "ClusterRole"});
  } else {
    role["kind"].CheckOneOf({"ClusterRole"});
  }
  role["name"].RequireAndCheck(kube::CheckPathSegment);
  for (const Field subject : binding["subjects"].items())
    CheckSubject(subject, IsNamespaced(binding));
}

void CheckBindingChange(Field binding, const Json& old) {
  const Field role = binding["roleRef"];
  if (role.json() != At(old, "roleRef")) role.Invalid("cannot change roleRef");
}

}  // namespace

std::vector<KindRules> RbacKinds() {
  constexpr MetadataRules kMetadata{.name = kube::CheckPathSegment, .create_check_repeats = 2};
  std::vector<KindRules> kinds;
  for (const std::string_view kind : {"Role", "ClusterRole"}) {
    kinds.push_back({.group = kRbacGroup,
                     .kind = kind,
                     .metadata = kMetadata,
                     .check = CheckRole,
                     .checks_update_twice = true});
  }
  for (const std::string_view kind : {"RoleBinding", "ClusterRoleBinding"}) {
    kinds.push_back({.group = kRbacGroup,
                     .kind = kind,
                     .metadata = kMetadata,
                     .defaults = DefaultBinding,
                     .check = CheckBinding,
                     .checks_update_twice = true,
                     .check_change = CheckBindingChange});
  }
  return kinds;
}

}  // namespace arcsim::schema
