#pragma once

#include <string_view>

#include "core/base/json.h"

namespace arcsim::apiserver {

// The first value at a JSONPath, or null. It knows what printer columns use: `.name` (where `\.` is
// a dot), `['name']`, `[2]`, `[-1]`, `[*]`, and `[?(@.path=="text")]` or `!=`.
const Json& FirstAtPath(const Json& value, std::string_view path);

}  // namespace arcsim::apiserver
