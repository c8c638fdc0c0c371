#pragma once

#include <string>
#include <string_view>

#include "fakes/cluster/kubelet/machine.h"

// What a container is told: its variables, and the pod's own fields and configuration.
namespace arcsim::cluster {

// Fails in the words of a CreateContainerConfigError.
Result<Launch> PrepareLaunch(const Sandbox& sandbox, const Json& container);

// Replaces each $(NAME) that `variables` has. $$ stands for $.
std::string ExpandVariables(std::string_view text, const StringMap& variables);

// The value of a `fieldRef` or `resourceFieldRef` in `source`.
std::string DownwardValue(const Sandbox& sandbox, const Json& source,
                          const std::string& container_name = "");

enum class ConfigKind { kSecret, kConfigMap };

// The data of a Secret or ConfigMap in the pod's namespace. A missing one is empty if `optional`.
Result<StringMap> ReadConfig(const Sandbox& sandbox, ConfigKind kind, const std::string& name,
                             bool optional);

}  // namespace arcsim::cluster
