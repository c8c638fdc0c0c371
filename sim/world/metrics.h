#pragma once

#include <string_view>
#include <vector>

#include "fakes/cluster/cluster.h"

namespace arcsim::sim {

// A record of `name`, `labels` and `value` for each sample in Prometheus' text format.
std::vector<Json> ParseMetrics(std::string_view text);

// The samples of every program that serves metrics, each with its `pod`.
Task<std::vector<Json>> ScrapeMetrics(cluster::Cluster& cluster);

}  // namespace arcsim::sim
