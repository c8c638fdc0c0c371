#pragma once

#include "core/net/http.h"
#include "fakes/apiserver/kinds/catalog.h"

namespace arcsim::apiserver {

// Answers the paths that are not resources: discovery, OpenAPI, the version and health checks.
Result<Response> ServeNonResource(const Catalog& catalog, const Request& request);

// The answer to a path in `group` that nothing serves: a Status in a built-in group, and plain text
// elsewhere.
Response UnknownPath(const Catalog& catalog, std::string_view group);

}  // namespace arcsim::apiserver
