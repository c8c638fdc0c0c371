#pragma once

#include <vector>

#include "sim/setup/reading.h"

namespace arcsim::setup {

// Sorts the reading's installs into clusters. Each has one controller first, which arcsim supplies
// if the files have none, and then the scale sets that are closest to it and can stand side by
// side.
std::vector<std::vector<Install>> SortIntoClusters(Reading& reading);

// The account that a scale set gives its rights to, as far as its values say.
kube::Key ControllerAccountOf(const Install& scale_set);
// The one namespace that a controller watches, or "".
const std::string& WatchedNamespaceOf(const Install& controller);

}  // namespace arcsim::setup
