#pragma once

#include <map>
#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

// A pod's valid volumes, by name.
using PodVolumes = std::map<std::string_view, const Json*>;

// `pod_name` is empty for a template.
PodVolumes CheckVolumes(Field volumes, std::string_view pod_name);

// Checks a container's volumeMounts and volumeDevices.
void CheckVolumeUse(Field container, const PodVolumes& volumes);

}  // namespace arcsim::schema
