#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/types/type.h"

namespace arcsim::types {

inline constexpr std::string_view kProtobufContentType = "application/vnd.kubernetes.protobuf";

// Decodes a request body in Kubernetes' protobuf envelope into the JSON that the same client would
// have sent, apiVersion and kind included. `expected` is the type to use if the envelope names
// none. Safe on any bytes: what is malformed, too deep or of an unknown kind fails with a 400.
Result<Json> DecodeProtobuf(std::string_view body, const Type* expected = nullptr);

}  // namespace arcsim::types
