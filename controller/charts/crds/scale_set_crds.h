#pragma once

#include <vector>

#include "controller/releases/chart_traits.h"

namespace arcsim::charts {

// The four CRDs of actions.github.com.
std::vector<SharedJson> ScaleSetCrds(const releases::ChartTraits& traits);

}  // namespace arcsim::charts
