#pragma once

#include <string_view>

#include "core/kube/storage.h"

// Which volumes can serve a claim, and where they can be used.
namespace arcsim::cluster {

inline constexpr std::string_view kZoneLabel = "topology.kubernetes.io/zone";
inline constexpr std::string_view kHostnameLabel = "kubernetes.io/hostname";
// The provisioner of the cluster's own default class.
inline constexpr std::string_view kBuiltInProvisioner = "disk.arcsim.dev";

// The node label that ties this class's volumes to one place, if they are known to be disks that
// one node uses at a time. For any other provisioner it is empty, and nothing is assumed.
std::string_view DiskTopologyKey(const kube::Object& storage_class);
bool CanProvision(const kube::Object& storage_class);
bool WaitsForFirstConsumer(const kube::Object& storage_class);

// Whether a claim or a volume can be mounted on several nodes at once.
bool IsShareable(const kube::Object& claim_or_volume);
bool IsBound(const kube::Object& claim);
// Whether the volume is free for this claim, and has all that it asks for.
bool CanServe(const kube::Object& volume, const kube::Object& claim);

// These give node selector terms, or null for any node.
const Json& NodeTermsOf(const kube::Object& volume);
Json AllowedNodeTerms(const kube::Object& storage_class);
Json TermsForLabel(std::string_view key, std::string_view value);

}  // namespace arcsim::cluster
