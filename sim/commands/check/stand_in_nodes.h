#pragma once

#include <vector>

#include "sim/commands/check/setup.h"

namespace arcsim::check {

// Gives the setup nodes on which pods with these specs can run, since the user's are not known.
void AddStandInNodes(const std::vector<Json>& pod_specs, Setup& setup);

}  // namespace arcsim::check
