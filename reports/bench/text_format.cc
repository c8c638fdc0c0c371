#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/formats.h"
#include "reports/bench/tables.h"
#include "reports/bench/warnings.h"
#include "reports/bench/wording.h"
#include "reports/escape.h"
#include "reports/text_table.h"

namespace arcsim::reports {

std::string BenchText(const BenchResults& results) {
  std::string text = fmt::format("{}\n{}\n", Printable(results.name), Preamble(results));
  for (const BenchTable& table :
       {WaitsTable(results), RecordedTable(results), StagesTable(results), CostsTable(results)}) {
    if (table.rows.empty()) continue;
    text += fmt::format("\n{}\n{}\n", table.title,
                        Join(AlignColumns(table.rows, table.label_columns), "\n"));
  }
  for (const Setting& setting : results.settings) {
    if (const BenchRun* run = setting.FirstFailedRun()) {
      text += fmt::format("\n{}\n{}", Printable(FailedRunHeadline(results, setting)),
                          ShowFailedRun(*run));
    }
  }
  text += '\n';
  if (!results.objectives.empty()) text += Printable(ObjectivesVerdict(results)) + '\n';
  for (const std::string& line : Warnings(results)) text += "Warning: " + Printable(line) + '\n';
  for (const std::string& line : Remarks(results)) text += Printable(line) + '\n';
  return text;
}

}  // namespace arcsim::reports
