#pragma once

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::charts {

// Checks the scale-set chart's values against its schema, which covers only `listenerConfig`. A
// failure lists every problem, in Helm's words.
Status CheckValuesSchema(const Json& values);

}  // namespace arcsim::charts
