#pragma once

#include <string>
#include <vector>

#include "reports/bench/bench_results.h"

// What the terminal and the page both say. None of it is escaped.
namespace arcsim::reports {

// What was run, and how to read the figures.
std::string Preamble(const BenchResults& results);
// What went wrong in a setting's first run that had a failed step or a job that never started.
std::string FailedRunHeadline(const BenchResults& results, const Setting& setting);
// Its failures and findings, as lines for a terminal.
std::string ShowFailedRun(const BenchRun& run);
// Which setting is the cheapest that meets the objectives, or why none does.
std::string ObjectivesVerdict(const BenchResults& results);
// The notes, and arcsim's wall time.
Strings Remarks(const BenchResults& results);

// As "p95=30s" or "linux:p95=30s".
std::string Show(const Objective& objective);
// As "linux has a p95 of 41.0s".
std::string Show(const std::vector<Miss>& misses);
// As "2.53 node-hours" or "a price of 0.140".
std::string ShowCost(const Setting& setting, double Figures::* cost);

}  // namespace arcsim::reports
