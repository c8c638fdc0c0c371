#pragma once

#include <string>
#include <vector>

#include "reports/finding.h"
#include "sim/world/helm.h"

namespace arcsim::sim {

// An `ignored-value` for each value that the release's chart ignores or drops. Only the built-in
// controller and scale-set charts say which values they read, so any other gives none.
std::vector<reports::Finding> IgnoredValueFindings(const HelmRelease& release,
                                                   const WorldOptions& options);

// The value that such a finding is about, as in "template.spec.containers[1]".
const std::string& IgnoredPath(const reports::Finding& finding);

// Those of `findings` whose values are not among those of `known`.
std::vector<reports::Finding> NewlyIgnored(std::vector<reports::Finding> findings,
                                           const std::vector<reports::Finding>& known);

}  // namespace arcsim::sim
