#pragma once

#include <string_view>

#include "reports/finding.h"

namespace arcsim::sim {

// The usual remedy for an error from ARC, Kubernetes or GitHub, going by the phrases in it.
reports::Remedy RemedyFor(std::string_view error);

}  // namespace arcsim::sim
