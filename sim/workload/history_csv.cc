#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/workload/history_table.h"

namespace arcsim::sim {
namespace {

// Titles and notes may stand above the header, but not more lines than this.
constexpr int kLastHeaderLine = 50;

// Reads rows as RFC 4180 has them, with any separator.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator, Location start)
      : rest_(text), ends_{separator, '\n'}, location_(std::move(start)) {}

  bool done() const { return rest_.empty(); }
  // Of the next row.
  const Location& location() const { return location_; }
  char separator() const { return ends_.front(); }

  // Without the spaces around its cells, and without empty cells at its end.
  Strings NextRow() {
    Strings cells;
    for (bool more = true; more;) {
      std::string cell = TakeQuoted();
      const std::size_t end = std::min(rest_.find_first_of(ends_), rest_.size());
      cell += rest_.substr(0, end);
      cells.emplace_back(Trim(cell));
      more = end < rest_.size() && rest_[end] == separator();
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
    }
    ++location_.line;
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
  }

 private:
  std::string TakeQuoted() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    std::string text;
    for (bool doubled = false; rest_.starts_with('"'); doubled = true) {
      const std::size_t close = rest_.find('"', 1);
      if (close == std::string_view::npos) {
        throw InputError(location_, "a quotation mark opens a cell here, and none closes it");
      }
      text += doubled ? rest_.substr(0, close) : rest_.substr(1, close - 1);
      rest_.remove_prefix(close + 1);
    }
    location_.line += static_cast<int>(std::ranges::count(text, '\n'));
    return text;
  }

  std::string_view rest_;
  std::string ends_;
  Location location_;
};

// How many of a line's cells are headings, if the time of queueing is one of them.
std::size_t CountHeadings(std::string_view line, char separator) {
  std::size_t count = 0;
  bool has_queued = false;
  for (const std::string& cell : Split(line, separator)) {
    const std::optional<Heading> heading = ReadHeading(cell);
    count += heading ? 1 : 0;
    has_queued = has_queued || (heading && heading->column == Column::kQueued);
  }
  return has_queued ? count : 0;
}

// A reader that stands at the header: the line, and the separator, that give the most headings.
CsvReader FindHeader(std::string_view text, const std::string& file) {
  std::optional<CsvReader> best;
  std::size_t most = 0;
  for (int number = 1; number <= kLastHeaderLine && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::size_t count = CountHeadings(line, separator);
      if (count > most) best.emplace(text, separator, Location{file, number});
      most = std::max(most, count);
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  if (best) return *best;
  throw InputError(
      {file, 1},
      "no header names the column of when jobs were queued; a history is CSV with a header "
      "like queued_at,duration,labels, or JSON with nothing before it");
}

// Notes the header's columns in the table, and gives the place of each.
ByColumn<std::optional<std::size_t>> FindColumns(const Strings& header, const Location& location,
                                                 HistoryTable& table) {
  ByColumn<std::optional<std::size_t>> places;
  for (std::size_t place = 0; place < header.size(); ++place) {
    const std::optional<Heading> heading = ReadHeading(header[place]);
    if (!heading) continue;
    const std::optional<Heading>& held = table.headings[heading->column];
    if (held && held->rank == heading->rank && held->unit == heading->unit) {
      throw InputError(location, fmt::format("two columns are named {}", Quote(heading->text)));
    }
    table.AddHeading(*heading);
    if (held->text == heading->text) places[heading->column] = place;
  }
  // The header was chosen with no regard to quotation marks, which can join its cells.
  if (!places[Column::kQueued])
    throw InputError(
        location, "no header names the column of when jobs were queued; check its quotation marks");
  return places;
}

}  // namespace

HistoryTable ParseCsvHistory(std::string_view text, const std::string& file) {
  CsvReader reader = FindHeader(text, file);
  HistoryTable table{.points_may_group = reader.separator() == ';'};
  const Location header_location = reader.location();
  const Strings header = reader.NextRow();
  const auto places = FindColumns(header, header_location, table);
  while (!reader.done()) {
    HistoryRow row{.line = reader.location().line};
    Strings cells = reader.NextRow();
    if (cells.empty() || cells == header || cells.front().starts_with("# ")) continue;
    if (cells.size() > header.size()) {
      throw InputError(
          {file, row.line},
          fmt::format("this row has {} cells and the header has {}; a cell with {} in "
                      "it must be in quotation marks",
                      cells.size(), header.size(), Quote(std::string(1, reader.separator()))));
    }
    cells.resize(header.size());
    std::ranges::transform(places.values, row.cells.values.begin(), [&](const auto& place) {
      return place ? std::move(cells[*place]) : std::string();
    });
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace arcsim::sim
