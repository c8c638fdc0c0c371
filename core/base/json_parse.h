#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim {

// JSON and YAML nested deeper than this are refused, so that no recursion can exhaust the stack.
inline constexpr int kMaxNesting = 200;

// Parses text from outside. A leading byte order mark is dropped.
Result<Json> ParseJson(std::string_view text);

}  // namespace arcsim
