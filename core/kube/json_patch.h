#pragma once

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::kube {

// RFC 6902, with the API server's leniencies (negative indexes, replacing a missing key) and
// limits. A failure is the server's whole answer: 400 if `patch` is not a list of operations, 413
// if it has too many, and 422 if one cannot be applied. The server does not say which; `why`, if
// given, does. After a failure `target` is unspecified.
Status ApplyJsonPatch(Json& target, const Json& patch, std::string* why = nullptr);

// The operations that turn `before` into `after`.
Json MakeJsonPatch(const Json& before, const Json& after);

}  // namespace arcsim::kube
