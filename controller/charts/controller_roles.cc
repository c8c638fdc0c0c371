#include "controller/charts/controller_roles.h"

#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "controller/names/kinds.h"

namespace arcsim::charts {
namespace {

enum class SubresourceOrder { kStatusFirst, kFinalizersFirst };

// A rule's place is part of the object, which users patch by index.
void Manage(Json& rules, const std::string& resource, SubresourceOrder order) {
  rules.push_back(Rule(names::kGroup, resource, "create delete get list patch update watch"));
  Json first = Rule(names::kGroup, resource + "/status", "get patch update");
  Json second = Rule(names::kGroup, resource + "/finalizers", "patch update");
  if (order == SubresourceOrder::kFinalizersFirst) std::swap(first, second);
  rules.push_back(std::move(first));
  rules.push_back(std::move(second));
}

void ManageScaleSets(Json& rules) {
  Manage(rules, names::kScaleSets.plural, SubresourceOrder::kFinalizersFirst);
}

void ManageListeners(Json& rules) {
  Manage(rules, names::kListeners.plural, SubresourceOrder::kStatusFirst);
}

void ManageRunners(Json& rules) {
  Manage(rules, names::kRunnerSets.plural, SubresourceOrder::kStatusFirst);
  Manage(rules, names::kRunners.plural, SubresourceOrder::kFinalizersFirst);
}

void WatchBuiltInKinds(Json& rules, std::string_view role_verbs) {
  rules.push_back(Rule("", "pods", "list watch"));
  rules.push_back(Rule("", "serviceaccounts", "list watch"));
  rules.push_back(Rule(kRbacGroup, "rolebindings", "list watch"));
  rules.push_back(Rule(kRbacGroup, "roles", role_verbs));
}

Json ClusterRules() {
  Json rules;
  ManageScaleSets(rules);
  ManageListeners(rules);
  ManageRunners(rules);
  WatchBuiltInKinds(rules, "list watch patch");
  return rules;
}

Json OwnNamespaceRules() {
  Json rules;
  ManageListeners(rules);
  WatchBuiltInKinds(rules, "list watch");
  for (const std::string& resource :
       {names::kScaleSets.plural, names::kRunnerSets.plural, names::kRunners.plural}) {
    rules.push_back(Rule(names::kGroup, resource, "list watch"));
  }
  return rules;
}

Json WatchedNamespaceRules() {
  Json rules;
  ManageScaleSets(rules);
  ManageRunners(rules);
  rules.push_back(Rule(names::kGroup, names::kListeners.plural, "list watch"));
  WatchBuiltInKinds(rules, "list watch patch");
  return rules;
}

Json ListenerRules(const releases::ChartTraits& traits) {
  return {Rule("", "pods",
               traits.patches_listener_pods ? "create delete get patch" : "create delete get"),
          Rule("", "pods/status", "get"), Rule("", "secrets", "create delete get patch update"),
          Rule("", "serviceaccounts", "create delete get patch update")};
}

Json LeaderElectionRules(const releases::ChartTraits& traits) {
  Json rules;
  rules.push_back(Rule("coordination.k8s.io", "leases", "get watch list delete update create"));
  if (traits.leader_election_events) rules.push_back(Rule("", "events", "create patch"));
  return rules;
}

}  // namespace

std::vector<Json> ControllerRoles(const Context& context, const std::string& name,
                                  bool elects_leader) {
  std::vector<Json> roles;
  if (elects_leader) {
    roles.push_back(
        NewRole({context.ns, name + "-leader-election"}, LeaderElectionRules(context.traits)));
  }
  roles.push_back(NewRole({context.ns, name + "-listener"}, ListenerRules(context.traits)));
  if (const Json& watched = context.value("flags", "watchSingleNamespace"); IsSet(watched)) {
    roles.push_back(NewRole({context.ns, name + "-single-namespace"}, OwnNamespaceRules()));
    roles.push_back(
        NewRole({Print(watched), name + "-single-namespace-watch"}, WatchedNamespaceRules()));
  } else {
    roles.push_back(NewRole({"", name}, ClusterRules()));
  }
  return roles;
}

}  // namespace arcsim::charts
