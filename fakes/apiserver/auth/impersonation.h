#pragma once

#include "core/net/http.h"
#include "fakes/apiserver/auth/rbac.h"

namespace arcsim::apiserver {

// Who a request acts as: `caller`, or whom its Impersonate headers name if `caller` may do that.
Result<SharedUser> ActingUser(const Rbac& rbac, SharedUser caller, const Params& headers);

}  // namespace arcsim::apiserver
