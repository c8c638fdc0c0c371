#pragma once

#include "sim/setup/forms/kustomization.h"

namespace arcsim::setup {

// Adds ARC's installs for one item of a kustomization's `helmCharts`. `chain` is the kustomizations
// that go on to change what it renders. Throws InputError.
void ReadKustomizeHelmChart(Reading& reading, const Node& chart, const Kustomization& kustomization,
                            const Origin& origin, const std::vector<PostRenderer>& chain);

}  // namespace arcsim::setup
