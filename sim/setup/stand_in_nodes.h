#pragma once

#include <vector>

#include "sim/setup/setup.h"

namespace arcsim::setup {

// Gives the setup nodes on which pods with these specs can run, since the user's are not known.
void AddStandInNodes(const std::vector<Json>& pod_specs, Setup& setup);

}  // namespace arcsim::setup
