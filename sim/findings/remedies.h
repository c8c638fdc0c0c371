#pragma once

#include <optional>
#include <string_view>

#include "reports/finding.h"

namespace arcsim::sim {

// The usual remedy for an error from ARC, Kubernetes or GitHub, going by the phrases in it.
reports::Remedy RemedyFor(std::string_view error);
// What lies behind the error, for the few that do not say so themselves.
std::optional<reports::CauseCode> CauseBehind(std::string_view error);

}  // namespace arcsim::sim
