#include "sim/dump/listing.h"

#include "controller/names/kinds.h"
#include "core/base/text.h"
#include "sim/dump/kinds.h"

namespace arcsim::dump {
namespace {

bool HasArcKind(const Listing& listing) {
  return std::ranges::any_of(listing.objects, [](const kube::Object& object) {
    return names::IsScaleSetApi(object.api_version());
  });
}

// Every cluster has objects of these kinds, and a user is unlikely to list them all with any other
// command than GetCommand's.
bool IsFromGetCommand(const Listing& listing) {
  return std::ranges::all_of(
      std::array{&kube::kNamespaces, &kube::kServiceAccounts, &kube::kClusterRoles,
                 &kube::kClusterRoleBindings},
      [&](const kube::Resource* resource) { return listing.kinds.contains(resource->kind); });
}

// The kinds of which the listing's other objects show that some exist.
std::set<std::string> KindsReferredTo(const Listing& listing) {
  std::set<std::string> kinds;
  for (const kube::Object& object : listing.objects) {
    kinds.insert(Text(object.controller(), "kind"));
    if (Int(object.status(), "replicas") > 0)
      kinds.insert({kube::kPods.kind, kube::kReplicaSets.kind});
    if (Flag(object.status(), "ready")) kinds.insert(kube::kPods.kind);
    if (Int(object.status(), "currentReplicas") > 0) kinds.insert(names::kRunners.kind);
  }
  return kinds;
}

// The kinds that GetCommand asks for, and of which the cluster had none.
std::set<std::string> EmptyKinds(const Listing& listing, const Strings& kubectl_errors) {
  const std::set<std::string> existing = KindsReferredTo(listing);
  std::set<std::string> empty;
  for (const WantedKind& wanted : WantedKinds()) {
    const bool refused = std::ranges::any_of(kubectl_errors, [&](const std::string& error) {
      return Contains(error, Quote(wanted.resource->plural));
    });
    if (wanted.may_be_empty && !refused && !existing.contains(wanted.resource->kind))
      empty.insert(wanted.resource->kind);
  }
  return empty;
}

bool IsClusterWide(const std::string& kind) {
  return std::ranges::any_of(WantedKinds(), [&](const WantedKind& wanted) {
    return wanted.resource->kind == kind && !wanted.resource->namespaced;
  });
}

}  // namespace

sim::Coverage CoverageOf(const std::vector<Listing>& listings, const Strings& kubectl_errors) {
  sim::Coverage coverage;
  const bool any_has_arc_kind = std::ranges::any_of(listings, HasArcKind);
  for (const Listing& listing : listings) {
    std::set<std::string> kinds = listing.kinds;
    const bool from_get_command =
        IsFromGetCommand(listing) && HasArcKind(listing) == any_has_arc_kind;
    if (from_get_command) kinds.merge(EmptyKinds(listing, kubectl_errors));
    // kubectl lists either one namespace or all of them.
    const bool everywhere = (listing.is_list || from_get_command) && listing.namespaces.size() > 1;
    for (const std::string& kind : kinds) {
      std::set<std::string>& namespaces = coverage.namespaces_by_kind[kind];
      if (everywhere || IsClusterWide(kind)) namespaces.insert("");
      namespaces.insert(listing.namespaces.begin(), listing.namespaces.end());
    }
  }
  return coverage;
}

}  // namespace arcsim::dump
