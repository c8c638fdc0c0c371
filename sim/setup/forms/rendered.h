#pragma once

#include "sim/setup/reading.h"

namespace arcsim::setup {

// Adds an install for each AutoscalingRunnerSet and each controller's Deployment among the
// manifests. Its values are only those that say which cluster it can be in.
void ReadRenderedInstalls(Reading& reading);

}  // namespace arcsim::setup
