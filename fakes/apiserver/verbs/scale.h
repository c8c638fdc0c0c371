#pragma once

#include "fakes/apiserver/call.h"

// The scale subresource, which is a view of one field of its parent.
namespace arcsim::apiserver {

Json ScaleOf(const Kind& kind, const Json& parent);
// A custom resource may lack the field, and then has no Scale to read.
Status CheckHasReplicas(const Kind& kind, const Json& parent);

// What `parent` becomes when the call writes `scale`.
Result<Json> ScaledParent(const Call& call, const Json& parent, const Json& scale, Time now);

}  // namespace arcsim::apiserver
