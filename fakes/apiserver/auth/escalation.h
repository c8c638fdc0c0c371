#pragma once

#include "fakes/apiserver/auth/rbac.h"
#include "fakes/apiserver/call.h"

namespace arcsim::apiserver {

// Refuses a role or binding that grants what its writer does not hold, unless the writer may
// `escalate` or `bind`. Other kinds pass. `old` is null in a create.
Status CheckEscalation(const Rbac& rbac, const Call& call, const Json& object, const Json* old);

}  // namespace arcsim::apiserver
