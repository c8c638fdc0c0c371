#pragma once

#include <string_view>

#include "core/base/json.h"

namespace arcsim {

// The value of an unquoted scalar, by the YAML 1.1 rules that kubectl and Helm follow: `yes` is
// true, 0644 is octal, and 1e3 is the whole number 1000.
Json ResolvePlainScalar(std::string_view text);

}  // namespace arcsim
