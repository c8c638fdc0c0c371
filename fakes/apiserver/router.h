#pragma once

#include "fakes/apiserver/backend.h"
#include "fakes/apiserver/call.h"

namespace arcsim::apiserver {

// Finds the kind and the verb that an authorized call is for, and answers it.
Task<Result<Response>> Route(Backend& backend, Call& call);

}  // namespace arcsim::apiserver
