#pragma once

#include "controller/charts/definition.h"

namespace arcsim::charts {

// An AutoscalingRunnerSet's spec, all but its Secret and its template.
Result<Json> ScaleSetSettings(const Context& context);

}  // namespace arcsim::charts
