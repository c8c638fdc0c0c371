#pragma once

#include <string>
#include <vector>

#include "reports/bench/bench_results.h"

// What the terminal and the page both say. None of it is escaped.
namespace arcsim::reports {

struct BenchTable {
  std::string title;
  // How many columns, from the left, name the setting.
  std::size_t label_columns = 0;
  // The headings, and then a row for each setting.
  std::vector<Strings> rows;
};

// The waits, their stages, and the costs.
std::vector<BenchTable> BenchTables(const BenchResults& results);

// What was run, and how to read the figures.
std::string Preamble(const BenchResults& results);
// What went wrong in a setting's first run that had a failed step or a job that never started.
std::string TroubleHeadline(const BenchResults& results, const Setting& setting);
// Its failures and findings, as lines for a terminal.
std::string ShowTrouble(const BenchRun& run);
// The objectives' verdict, the notes, and arcsim's wall time.
Strings Conclusions(const BenchResults& results);

// As "p95=30s".
std::string Show(const Objective& objective);

}  // namespace arcsim::reports
