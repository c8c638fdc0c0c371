#pragma once

#include "core/base/json.h"
#include "core/base/status.h"

// The labels and annotations among the scale-set chart's values: those at the top level, in the
// metadata of `template` and `listenerTemplate`, and under each key of `resourceMeta`.
namespace arcsim::charts {

// Fails, with upstream's message, at the first key or value that the chart refuses.
Status CheckMetadataValues(const Json& values);

// Turns each number and boolean into a string, and writes a whole number without an exponent.
void StringifyMetadataValues(Json& values);

}  // namespace arcsim::charts
