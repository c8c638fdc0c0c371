#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim {

// JSON and YAML nested deeper than this are refused, so that no recursion can exhaust the stack.
inline constexpr int kMaxNesting = 200;
// So is a map with more keys than this, since changing a map takes time in proportion to its size.
inline constexpr std::size_t kMaxKeys = 10'000;

// Parses text from outside. A leading byte order mark is dropped.
Result<Json> ParseJson(std::string_view text);

}  // namespace arcsim
