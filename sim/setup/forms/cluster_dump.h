#pragma once

#include <optional>
#include <vector>

#include "sim/setup/setup.h"

// What `kubectl get` printed from a live cluster. Only what someone declared is taken from it.
namespace arcsim::setup {

// Whether it has the fields that an API server adds.
bool IsFromACluster(const Json& object);

// The object as it was declared, or nothing if Kubernetes or ARC made it.
std::optional<Json> AsDeclared(const Json& object, Strings& notes);

// A dump has only the kinds that were asked for. This adds the accounts and roles that the chart
// made for its installs, if it has none of their kind.
void AddAbsentRoles(const std::vector<Install>& cluster, Setup& setup);

}  // namespace arcsim::setup
