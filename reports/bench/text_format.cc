#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/formats.h"
#include "reports/bench/wording.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

// In characters, not in bytes of UTF-8.
std::size_t WidthOf(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

std::string Aligned(BenchTable table) {
  std::vector<std::size_t> widths(table.rows.front().size());
  for (Strings& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = Printable(row[column]);
      widths[column] = std::max(widths[column], WidthOf(row[column]));
    }
  }
  std::string text = fmt::format("\n{}\n", table.title);
  for (const Strings& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - WidthOf(row[column]), ' ');
      text += "  " + (column < table.label_columns ? row[column] + padding : padding + row[column]);
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string BenchText(const BenchResults& results) {
  std::string text = fmt::format("{}\n{}\n", Printable(results.name), Preamble(results));
  for (BenchTable& table : BenchTables(results)) text += Aligned(std::move(table));
  for (const Setting& setting : results.settings) {
    if (const BenchRun* run = setting.FirstTroubledRun()) {
      text +=
          fmt::format("\n{}\n{}", Printable(TroubleHeadline(results, setting)), ShowTrouble(*run));
    }
  }
  text += '\n';
  for (const std::string& line : Conclusions(results)) text += Printable(line) + '\n';
  return text;
}

}  // namespace arcsim::reports
