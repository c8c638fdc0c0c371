#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/kube/object.h"
#include "core/kube/resource.h"

// The names by which Kubernetes' components work together on claims and volumes.
namespace arcsim::kube {

inline const Resource kClaims{"", "v1", "persistentvolumeclaims", "PersistentVolumeClaim"};
inline const Resource kVolumes{"", "v1", "persistentvolumes", "PersistentVolume", false};
inline const Resource kStorageClasses{"storage.k8s.io", "v1", "storageclasses", "StorageClass",
                                      false};

inline constexpr std::string_view kClaimProtection = "kubernetes.io/pvc-protection";
inline constexpr std::string_view kVolumeProtection = "kubernetes.io/pv-protection";
inline constexpr std::string_view kDefaultClassAnnotation =
    "storageclass.kubernetes.io/is-default-class";
// On a claim: the node that the scheduler has chosen for its first pod.
inline constexpr std::string_view kSelectedNodeAnnotation = "volume.kubernetes.io/selected-node";

// The name of the claim behind one of a pod's volumes, or "" if it has none.
inline std::string ClaimNameOf(const Object& pod, const Json& volume) {
  return Has(volume, "ephemeral") ? pod.name() + "-" + Text(volume, "name")
                                  : Text(volume, "persistentVolumeClaim", "claimName");
}

inline std::vector<Key> ClaimsOf(const Object& pod) {
  std::vector<Key> claims;
  for (const Json& volume : Items(pod.spec(), "volumes")) {
    if (std::string name = ClaimNameOf(pod, volume); !name.empty()) {
      claims.push_back({pod.ns(), std::move(name)});
    }
  }
  return claims;
}

}  // namespace arcsim::kube
