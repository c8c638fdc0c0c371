#pragma once

#include "fakes/cluster/kubelet/machine.h"

namespace arcsim::cluster {

inline const kube::Resource kCsiDrivers{"storage.k8s.io", "v1", "csidrivers", "CSIDriver", false};

// Mounts every volume that a container uses, and tries again for as long as one fails. Volumes of
// Secrets, ConfigMaps, tokens, the downward API and CSI drivers have files; all others are empty.
Task<> MountVolumes(Sandbox& sandbox);

// Reads the volumes of Secrets and ConfigMaps again. One that can no longer be read keeps its
// files.
void RefreshVolumes(Sandbox& sandbox);

// What `container` sees of the volumes, by absolute path.
StringMap MountedFiles(const Sandbox& sandbox, const Json& container);

}  // namespace arcsim::cluster
