#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/kube/resource.h"
#include "core/net/http.h"

namespace arcsim::openapi {

// One served version of one kind.
struct ServedKind {
  kube::Resource resource;
  // A custom resource's openAPIV3Schema; use shared_ptr's aliasing constructor to point into the
  // stored CRD. Null for a built-in kind, whose schema comes from core/types.
  SharedJson schema;
  bool has_status = false;
};

// Answers a GET of /openapi/v2, /openapi/v3 or /openapi/v3/{api/v1,apis/GROUP/VERSION}, and
// anything else with 404. Each document is built when it is asked for; nothing is kept. The reply
// has a JSON `body`, or, for v2 as protobuf, `text` and a content-type header.
Response Serve(const Request& request, const std::vector<ServedKind>& kinds);

}  // namespace arcsim::openapi
