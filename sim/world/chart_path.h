#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sim/world/helm.h"

namespace arcsim::sim {

// Which of ARC's two charts the folder or archive at `path` is, if either.
std::optional<charts::Chart> IdentifyChartAtPath(const std::filesystem::path& path);

// Renders the release's chart with the `helm` program. Offline, a chart cannot look the
// controller's account up, so it is given the one in `deployments`. Throws InputError if helm is
// not installed.
Result<charts::Manifests> RenderChartAtPath(HelmRelease release,
                                            const std::vector<SharedJson>& deployments);

}  // namespace arcsim::sim
