#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/input_error.h"
#include "sim/world/helm.h"

// The folder that --charts names. It holds upstream's two charts under their own names, and they
// take the place of the built-in `controller` and `scale-set`. `{version}` in its path is replaced
// by the version of each install.
namespace arcsim::sim {

// Whether the release's chart comes from the folder. An empty `folder` means that there is none.
bool ComesFromChartFolder(const std::string& folder, const HelmRelease& release);

// The path of the release's chart. Throws InputError, at `location`, if there is no such chart.
std::filesystem::path FindInChartFolder(const std::string& folder, const HelmRelease& release,
                                        const Location& location = {});

// Renders the release's chart with the `helm` program. `deployments` are the cluster's. Throws
// InputError if the chart or helm is missing.
Result<charts::Manifests> RenderFromChartFolder(const std::string& folder, HelmRelease release,
                                                const std::vector<SharedJson>& deployments);

}  // namespace arcsim::sim
