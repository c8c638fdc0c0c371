#pragma once

#include <string>

#include "fakes/cluster/pod.h"

// What the kubelet checks of an image before it runs it.
namespace arcsim::cluster {

// Fails in the words of an InvalidImageName.
Status CheckImageReference(const std::string& image);

// A field of the container's security context, or else of its pod's.
const Json& SecuritySetting(const kube::Object& pod, const Json& container, std::string_view name);

// Fails in the words of a CreateContainerConfigError. `image_user` is empty if it is not known.
Status CheckRunAsNonRoot(const Pod& pod, const Json& container, const std::string& image_user);

}  // namespace arcsim::cluster
