#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

// What Helm and its templates do with values. Numbers count as coming from a values file, from
// which Helm reads every one as a float.
namespace arcsim::charts {

// `values` over `defaults`: maps merge, null removes a default, and anything else replaces it.
Json MergeValues(const Json& defaults, Json values);

// The value at a path such as "template.spec.volumes", or null.
const Json& AtDottedPath(const Json& values, std::string_view path);

// Whether a template's `if` takes the value: it is not null, false, zero or empty.
bool IsSet(const Json& value);

// The value as a template prints it. Null is "", and 1234567 is "1.234567e+06".
std::string Print(const Json& value);

// What a value becomes when a template prints it without quotes: the text "7" is then a number.
Json Unquoted(const Json& value);

// The SHA-256 of the values as Go writes them in JSON.
std::string HashValues(const Json& values);

// At most 63 characters of `name`, without a hyphen at the end.
std::string ShortenName(std::string_view name);

}  // namespace arcsim::charts
