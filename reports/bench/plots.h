#pragma once

#include <string>

#include "reports/bench/bench_results.h"

// Each is an inline SVG and its legend, which the page's style sheet styles.
namespace arcsim::reports {

// For each setting, the share of jobs that had started after each length of wait.
std::string DistributionPlot(const BenchResults& results);
// For each setting, a bar of the mean wait, cut into stages.
std::string StagesPlot(const BenchResults& results);
// For each setting, a point of cost against the first objective's wait, or else against p95.
std::string CostPlot(const BenchResults& results);

}  // namespace arcsim::reports
