#pragma once

#include <string>
#include <vector>

#include "reports/bench/bench_results.h"

// The tables that the terminal and the page both show. None of it is escaped.
namespace arcsim::reports {

struct BenchTable {
  std::string title;
  // How many columns, from the left, name the setting and the scale set.
  std::size_t label_columns = 0;
  // The headings, and then a row for each setting. With several scale sets, a row for each of them
  // follows it.
  std::vector<Strings> rows;
  // For each row, the index of the setting whose pooled figures it has, if it is such a row.
  std::vector<std::optional<std::size_t>> settings;
};

BenchTable WaitsTable(const BenchResults& results);
// It has no rows unless a replayed history recorded waits.
BenchTable RecordedTable(const BenchResults& results);
BenchTable StagesTable(const BenchResults& results);
BenchTable CostsTable(const BenchResults& results);

}  // namespace arcsim::reports
