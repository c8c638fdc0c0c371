#include "reports/text_table.h"

#include <algorithm>

#include "reports/escape.h"

namespace arcsim::reports {
namespace {

// In characters, not in bytes of UTF-8.
std::size_t WidthOf(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

Strings AlignColumns(std::vector<Strings> rows, std::size_t label_columns) {
  std::vector<std::size_t> widths(rows.front().size());
  for (Strings& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = Printable(row[column]);
      widths[column] = std::max(widths[column], WidthOf(row[column]));
    }
  }
  Strings lines;
  for (const Strings& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - WidthOf(row[column]), ' ');
      line += "  " + (column < label_columns ? row[column] + padding : padding + row[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

}  // namespace arcsim::reports
