#pragma once

#include <string>

#include "reports/bench/bench_results.h"

// Each is an inline SVG and its legend, with a series for each setting. A scale set of "" means all
// of them pooled.
namespace arcsim::reports {

// The share of jobs that had started after each length of wait.
std::string DistributionPlot(const BenchResults& results, const std::string& scale_set);
// The p95 wait, and the runners, through the first seed's run.
std::string OverTimePlots(const BenchResults& results, const std::string& scale_set);
// A bar of the mean wait, cut into stages.
std::string StagesPlot(const BenchResults& results);
// A point of cost against the main wait, with the unbeaten settings ringed.
std::string CostPlot(const BenchResults& results);

}  // namespace arcsim::reports
