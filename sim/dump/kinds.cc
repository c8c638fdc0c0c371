#include "sim/dump/kinds.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "core/kube/storage.h"
#include "sim/findings/coverage.h"

namespace arcsim::dump {

const std::vector<WantedKind>& WantedKinds() {
  using enum Place;
  static const std::vector<WantedKind> kinds = {
      {&names::kScaleSets, kScaleSetNamespace},
      {&names::kListeners, kControllerNamespace},
      {&names::kRunnerSets, kScaleSetNamespace},
      {&names::kRunners, kScaleSetNamespace},
      {&kube::kPods, kBothNamespaces},
      {&kube::kDeployments, kControllerNamespace},
      {&kube::kReplicaSets, kControllerNamespace},
      {&kube::kEvents, kBothNamespaces},
      {&kube::kResourceQuotas, kScaleSetNamespace},
      {&kube::kClaims, kScaleSetNamespace},
      {&kube::kVolumes, kCluster},
      {&kube::kStorageClasses, kCluster},
      {&kube::kNodes, kCluster, false},
      {&kube::kServiceAccounts, kBothNamespaces, false},
      {&kube::kRoles, kBothNamespaces, false},
      {&kube::kRoleBindings, kBothNamespaces, false},
      {&kube::kClusterRoles, kCluster, false},
      {&kube::kClusterRoleBindings, kCluster, false},
      {&kube::kNamespaces, kCluster, false},
  };
  return kinds;
}

std::string GetCommand() {
  Strings plurals;
  for (const WantedKind& kind : WantedKinds()) plurals.push_back(kind.resource->plural);
  return fmt::format("kubectl get {} -A -o yaml > dump.yaml", Join(plurals, ","));
}

std::string LogsCommand() {
  return "kubectl logs -n arc-systems -l 'app.kubernetes.io/component in "
         "(controller-manager,runner-scale-set-listener)' --prefix --timestamps --tail=5000 "
         "--ignore-errors > arc.log";
}

const kube::Resource* ResourceOf(const kube::Object& object) {
  const auto matches = [&](const kube::Resource& resource) {
    const std::size_t slash = object.api_version().find('/');
    return object.kind() == resource.kind &&
           object.api_version().substr(0, slash == std::string::npos ? 0 : slash) == resource.group;
  };
  for (const WantedKind& kind : WantedKinds()) {
    if (matches(*kind.resource)) return kind.resource;
  }
  for (const kube::Resource* other :
       {&kube::kSecrets, &kube::kCustomResourceDefinitions, &names::kLegacyDeployments,
        &names::kLegacyReplicaSets, &names::kLegacyRunners}) {
    if (matches(*other)) return other;
  }
  return nullptr;
}

}  // namespace arcsim::dump
