#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "fakes/schema/field.h"
#include "fakes/schema/pod/volumes.h"

namespace arcsim::schema {

inline constexpr std::array<std::string_view, 3> kContainerLists = {"initContainers", "containers",
                                                                    "ephemeralContainers"};

inline constexpr std::array<std::string_view, 3> kProbes = {"livenessProbe", "readinessProbe",
                                                            "startupProbe"};

// The containers of all three lists.
std::vector<Field> AllContainers(Field spec);

inline bool IsSidecar(const Json& container) {
  return Text(container, "restartPolicy") == "Always";
}

void CheckContainers(Field spec, const PodVolumes& volumes);
// The server makes this check on a pod, but not on a pod template.
void CheckImageIsTrimmed(Field container);

}  // namespace arcsim::schema
