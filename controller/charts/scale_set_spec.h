#pragma once

#include "controller/charts/definition.h"

namespace arcsim::charts {

// An AutoscalingRunnerSet's spec, without `githubConfigSecret` and `template`.
Result<Json> ScaleSetSettings(const Context& context);

}  // namespace arcsim::charts
