#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::setup {

// Whether this names one version, such as "0.13.1" or "0.13.1+abc", and not a range.
bool IsExactVersion(std::string_view text);

// The last of `versions` within a range as Helm, Flux and Argo CD write them: "*", "0.13.x",
// "~0.12.0", "^0.13", ">=0.10.0 <0.13.0", "0.10 - 0.12", and alternatives with "||". It is "" if
// none is within it, and nothing if `range` is not a range.
std::optional<std::string> NewestInRange(std::string_view range, const Strings& versions);

}  // namespace arcsim::setup
