#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"

// The cells of a job history, as text, whichever kind of file they came from.
namespace arcsim::sim {

// What arcsim reads of a job. kDay is the date for times that have none of their own.
enum class Column {
  kQueued,
  kStarted,
  kCompleted,
  kDuration,
  kDay,
  kLabels,
  kResult,
  kRunner,
  kRunnerId,
  kId
};

template <class Value>
struct ByColumn {
  Value& operator[](Column column) { return values.at(static_cast<std::size_t>(column)); }
  const Value& operator[](Column column) const {
    return values.at(static_cast<std::size_t>(column));
  }

  std::array<Value, static_cast<std::size_t>(Column::kId) + 1> values{};
};

struct Heading {
  Column column = Column::kQueued;
  std::string text;
  // The unit of the column's numbers, if the heading names one, as "Duration (min)" does.
  std::optional<Duration> unit;
  // Of several headings for one column, the lowest is the one to read.
  std::size_t rank = 0;
};

// Nothing if arcsim has no use for such a column. Case, spaces and punctuation do not matter.
std::optional<Heading> ReadHeading(std::string_view text);

struct HistoryRow {
  int line = 0;
  ByColumn<std::string> cells;
};

struct HistoryTable {
  // Keeps it, unless its column already has a heading of a lower rank.
  void AddHeading(const Heading& heading);

  ByColumn<std::optional<Heading>> headings;
  // CSV with semicolons comes from locales in which "1.234" may mean 1234.
  bool points_may_group = false;
  std::vector<HistoryRow> rows;
};

// Both take UTF-8 with plain newlines, and throw InputError, naming `file`.
HistoryTable ParseCsvHistory(std::string_view text, const std::string& file);
// Pages of GitHub's API, lists of pages or of jobs, or single jobs, one after another.
HistoryTable ParseJsonHistory(std::string_view text, const std::string& file);

}  // namespace arcsim::sim
