#pragma once

#include "sim/scenario/scenario.h"

namespace arcsim::sim {

// Gives each Secret that a scale set names, and that no step makes, the stand-in that `check`
// would, with a note. So a user's own values file can be played as it is.
void AddSecretStandIns(Scenario& scenario);

}  // namespace arcsim::sim
