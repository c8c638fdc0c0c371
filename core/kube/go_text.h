#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

// How Go describes a decoded JSON value, for the messages and files that must match Go's.
namespace arcsim::kube {

// In encoding/json's errors: "string", "number", "bool", "array", "object" or "null".
std::string_view JsonKindName(const Json& value);

// With %T: "string", "int64", "[]interface {}", "map[string]interface {}" and so on.
std::string_view GoTypeName(const Json& value);

// With %v: `map[image:main:2 ports:[80 443]]`.
std::string GoText(const Json& value);

// A float64 with %v: the fewest digits, with an exponent from a million up.
std::string GoFloatText(double number);

// Escapes <, > and & in JSON text, as Go's encoder does to make it safe in HTML.
std::string EscapeHtmlInJson(std::string_view json);

// Compact JSON as Go writes it, with those escapes.
std::string GoJson(const Json& value);

// As Kubernetes joins errors: the only message, or "[first, second]". Repeats are left out.
std::string Aggregate(const Strings& messages);

}  // namespace arcsim::kube
