#pragma once

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/types/type.h"

namespace arcsim::types {

// Applies a strategic merge patch, with $patch, $retainKeys, $setElementOrder and
// $deleteFromPrimitiveList, to `target`, a value of `type`. A failure is the API server's whole
// answer (a 400, 422 or 500), and leaves `target` unspecified. RoundTrip the result.
Status ApplyStrategicPatch(const Type& type, Json& target, const Json& patch);

}  // namespace arcsim::types
