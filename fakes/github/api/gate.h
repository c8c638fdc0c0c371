#pragma once

#include <optional>

#include "fakes/github/api/routes.h"

namespace arcsim::github {

// Checks the caller's token and rate limit, finds the scale set that the path names and reads the
// body. Gives the refusal, or else nothing and a call that is ready for its handler.
std::optional<Response> Admit(Access access, Call& call);

}  // namespace arcsim::github
