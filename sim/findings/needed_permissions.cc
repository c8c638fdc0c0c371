#include "sim/findings/needed_permissions.h"

#include "controller/names/kinds.h"
#include "sim/findings/controller_pods.h"

namespace arcsim::sim {
namespace {

enum class NeededIn { kWatchedNamespaces, kScaleSetNamespace, kControllerNamespace };

struct NeededPermission {
  // Null if the controller does not start without it.
  const kube::Resource* to_reconcile;
  const char* verb;
  const kube::Resource* resource;
  NeededIn where;
};

// In the order in which the controller comes to need them.
const std::vector<NeededPermission>& NeededPermissions() {
  using enum NeededIn;
  static const std::vector<NeededPermission> needed = {
      {nullptr, "list", &names::kScaleSets, kWatchedNamespaces},
      {nullptr, "list", &names::kRunnerSets, kWatchedNamespaces},
      {nullptr, "list", &names::kRunners, kWatchedNamespaces},
      {nullptr, "list", &kube::kPods, kWatchedNamespaces},
      {&names::kScaleSets, "get", &kube::kSecrets, kScaleSetNamespace},
      {&names::kScaleSets, "create", &names::kRunnerSets, kScaleSetNamespace},
      {&names::kScaleSets, "create", &names::kListeners, kControllerNamespace},
      {&names::kListeners, "create", &kube::kServiceAccounts, kControllerNamespace},
      {&names::kListeners, "create", &kube::kRoles, kScaleSetNamespace},
      {&names::kListeners, "create", &kube::kRoleBindings, kScaleSetNamespace},
      {&names::kListeners, "create", &kube::kSecrets, kControllerNamespace},
      {&names::kListeners, "create", &kube::kPods, kControllerNamespace},
      {&names::kRunnerSets, "create", &names::kRunners, kScaleSetNamespace},
      {&names::kRunners, "create", &kube::kSecrets, kScaleSetNamespace},
      {&names::kRunners, "create", &kube::kPods, kScaleSetNamespace},
  };
  return needed;
}

}  // namespace

bool ListsRbac(const Coverage& coverage, const std::string& ns) {
  return coverage.Lists(kube::kClusterRoles) && coverage.Lists(kube::kClusterRoleBindings) &&
         (ns.empty() ||
          (coverage.Lists(kube::kRoles, ns) && coverage.Lists(kube::kRoleBindings, ns)));
}

std::vector<event::ApiRequest> RequestsNotAllowed(const Snapshot& snapshot,
                                                  const kube::Object& scale_set,
                                                  std::string_view kind) {
  std::vector<event::ApiRequest> refused;
  // An uninstall takes the controller's Role away on purpose.
  if (!snapshot.coverage().is_dump() || scale_set.IsBeingDeleted()) return refused;
  for (const scaleset::Pod& pod : snapshot.ControllersFor(scale_set)) {
    const std::string watched = SingleWatchedNamespace(pod);
    if (!watched.empty() && watched != scale_set.ns()) continue;
    refused.clear();
    for (const NeededPermission& needed : NeededPermissions()) {
      if (!kind.empty() && needed.to_reconcile != nullptr && needed.to_reconcile->kind != kind)
        continue;
      event::ApiRequest request{.user = UserOf(pod),
                                .verb = needed.verb,
                                .group = needed.resource->group,
                                .resource = needed.resource->plural,
                                .ns = needed.where == NeededIn::kWatchedNamespaces ? watched
                                      : needed.where == NeededIn::kScaleSetNamespace
                                          ? scale_set.ns()
                                          : pod.ns()};
      if (ListsRbac(snapshot.coverage(), request.ns) && !snapshot.IsGranted(request))
        refused.push_back(std::move(request));
    }
    // One controller that may do it all is enough.
    if (refused.empty()) break;
  }
  return refused;
}

}  // namespace arcsim::sim
