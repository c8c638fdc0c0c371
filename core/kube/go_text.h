#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

// How Go describes a decoded JSON value, for the API server's messages that quote one.
namespace arcsim::kube {

// In encoding/json's errors: "string", "number", "bool", "array", "object" or "null".
std::string_view JsonKindName(const Json& value);

// With %T: "string", "int64", "[]interface {}", "map[string]interface {}" and so on.
std::string_view GoTypeName(const Json& value);

// With %v: `map[image:main:2 ports:[80 443]]`.
std::string GoText(const Json& value);

}  // namespace arcsim::kube
