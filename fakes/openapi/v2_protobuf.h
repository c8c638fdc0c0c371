#pragma once

#include <string>

#include "core/base/json.h"

namespace arcsim::openapi {

// An OpenAPI v2 document as the openapi.v2.Document message that Go clients ask for. It carries
// what they read: schemas' structure, and operations' query parameters, with the extensions of
// both.
std::string EncodeV2(const Json& document);

}  // namespace arcsim::openapi
