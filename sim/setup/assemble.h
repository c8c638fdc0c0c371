#pragma once

#include <optional>
#include <vector>

#include "sim/setup/inventory.h"
#include "sim/setup/reading.h"

namespace arcsim::setup {

// Makes one cluster's installs, the controller first, into a setup that can be played. What the
// files leave open is decided here, and written into the installs. One that its chart refuses is
// recorded as an error and left out, and if that is the controller there is no setup.
std::optional<Setup> AssembleSetup(Reading& reading, std::vector<Install>& cluster,
                                   const InventoryOptions& options);

}  // namespace arcsim::setup
