#pragma once

#include <vector>

#include "sim/setup/reading.h"
#include "sim/setup/setup.h"

namespace arcsim::setup {

// Adds the manifests that a cluster's installs may depend on to its setup: those in their
// namespaces, those beside their files, and the roles of their accounts. All else in a repository
// belongs to other applications. Every install must have its namespace.
void AddOtherObjects(Reading& reading, const std::vector<Install>& cluster, Setup& setup);

// A manifest as it can be applied, with stand-ins for its variables.
Json ReadyToApply(Reading& reading, Json object, const Location& location);

}  // namespace arcsim::setup
