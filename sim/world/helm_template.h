#pragma once

#include <string_view>

#include "sim/world/helm.h"

namespace arcsim::sim {

// Runs `helm template` on the chart at the release's path, CRDs included. A chart is rendered once
// in a process for each name, namespace and values, whichever threads ask. If helm is not
// installed, it throws an InputError which says that `needed_by` needs it.
Result<charts::Manifests> HelmTemplate(const HelmRelease& release, std::string_view needed_by);

}  // namespace arcsim::sim
