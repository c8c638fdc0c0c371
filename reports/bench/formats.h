#pragma once

#include <string>

#include "reports/bench/bench_results.h"

// The whole of each of `arcsim bench`'s reports; docs/bench.md describes them.
namespace arcsim::reports {

std::string BenchText(const BenchResults& results);
std::string BenchJson(const BenchResults& results);
// A row for each setting. No cell can be taken for a formula.
std::string BenchCsv(const BenchResults& results);
// One file, with no scripts.
std::string BenchHtml(const BenchResults& results);

}  // namespace arcsim::reports
