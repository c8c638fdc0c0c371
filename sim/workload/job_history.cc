#include "sim/workload/job_history.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/workload/history_table.h"

namespace arcsim::sim {
namespace {

constexpr std::array kTimeColumns = {Column::kQueued, Column::kStarted, Column::kCompleted};
// Unix times above this are in milliseconds: in seconds, they would be after the year 5000.
constexpr double kLeastUnixMilliseconds = 1e11;
// The years 2010 to 2050, as a spreadsheet counts days.
constexpr double kFirstSpreadsheetDay = 40'179;
constexpr double kLastSpreadsheetDay = 54'789;
constexpr double kSpreadsheetDayOf1970 = 25'569;

bool IsAbsent(std::string_view cell) {
  static const RE2 absent(R"((?i)|-|null|none|nan|n/?a|0001-01-01T00:00:00Z)");
  return RE2::FullMatch(cell, absent);
}

// As a,b or a b or ["a", "b"].
Strings SplitLabels(std::string_view cell) {
  static const RE2 label(R"(([^\s,;|\[\]"']+))");
  Strings labels;
  re2::StringPiece rest = cell;
  for (std::string found; RE2::FindAndConsume(&rest, label, &found);) labels.push_back(found);
  return labels;
}

void JoinDaysToTimes(HistoryTable& table) {
  static const RE2 time_of_day(R"(^\d\d?:\d\d)");
  for (HistoryRow& row : table.rows) {
    for (const Column column : kTimeColumns) {
      if (row.cells[Column::kDay].empty() || !RE2::PartialMatch(row.cells[column], time_of_day))
        continue;
      row.cells[column].insert(0, row.cells[Column::kDay] + " ");
    }
  }
}

// Turns rows into jobs. The order of dates and the decimal mark are inferred from the whole file,
// since one cell may be ambiguous.
class RowReader {
 public:
  RowReader(const HistoryTable& table, std::string file, std::optional<DateOrder> order)
      : table_(table), file_(std::move(file)), order_(order) {
    for (const HistoryRow& row : table.rows) {
      if (!decimal_mark_) decimal_mark_ = InferDecimalMark(row.cells[Column::kDuration]);
      for (const Column column : kTimeColumns) {
        if (ParseTime(row.cells[column])) continue;
        if (!order_) order_ = InferDateOrder(row.cells[column]);
        if (!decimal_mark_ && !IsDottedDate(row.cells[column])) {
          decimal_mark_ = InferDecimalMark(row.cells[column]);
        }
      }
    }
    RefuseSpreadsheetDays();
  }

  // Nothing if the job never ran.
  std::optional<PastJob> Read(const HistoryRow& row) const {
    const std::string result = Lower(row.cells[Column::kResult]);
    if (result == "skipped") return std::nullopt;
    const std::optional<Time> queued = TimeIn(row, Column::kQueued);
    if (!queued) Fail(row, Column::kQueued, "must say when the job was queued");
    if (HadNoRunner(row)) return std::nullopt;
    PastJob job{.line = row.line,
                .queued = *queued,
                .labels = SplitLabels(row.cells[Column::kLabels]),
                .failed = result.starts_with("fail") || result == "timed_out",
                .runner = row.cells[Column::kRunner]};
    const bool has_duration = !IsAbsent(row.cells[Column::kDuration]);
    const auto time_in = [&](Column column) {
      return has_duration ? TimeIfReadable(row, column) : TimeIn(row, column);
    };
    const std::optional<Time> started = time_in(Column::kStarted);
    const std::optional<Time> completed = time_in(Column::kCompleted);
    if (has_duration) {
      job.duration = SpanIn(row, Column::kDuration);
    } else if (started && completed) {
      if (*completed < *started) Fail(row, Column::kCompleted, "is before the job's start");
      job.duration = *completed - *started;
    }
    if (started && completed && *completed < *queued) return std::nullopt;
    if (started && *started >= *queued) job.wait = *started - *queued;
    return job;
  }

 private:
  // GitHub gives such a job a start and an end all the same, and a runner_id of 0 or null.
  bool HadNoRunner(const HistoryRow& row) const {
    const std::string& id = row.cells[Column::kRunnerId];
    return (table_.headings[Column::kRunner] || table_.headings[Column::kRunnerId]) &&
           IsAbsent(row.cells[Column::kRunner]) && (IsAbsent(id) || ParseDouble(id) == 0);
  }

  // A job with a duration can be replayed whatever its start and end say.
  std::optional<Time> TimeIfReadable(const HistoryRow& row, Column column) const {
    try {
      return TimeIn(row, column);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  static bool IsDottedDate(std::string_view cell) {
    static const RE2 dotted(R"(\d+\. ?\d\d?\. ?\d+)");
    return RE2::FullMatch(cell, dotted);
  }

  [[noreturn]] void Fail(const HistoryRow& row, Column column, std::string_view cause) const {
    throw InputError({file_, row.line}, fmt::format("{}: {} {}", table_.headings[column]->text,
                                                    Quote(row.cells[column].substr(0, 60)), cause));
  }

  template <class Value>
  Value Require(const Result<Value>& read, const HistoryRow& row, Column column) const {
    if (!read.ok()) Fail(row, column, read.status().message());
    return *read;
  }

  double NumberIn(const HistoryRow& row, Column column) const {
    const std::string& cell = row.cells[column];
    const bool plain_point = !decimal_mark_ && !table_.points_may_group && !Contains(cell, ",");
    return Require(ReadNumber(cell, plain_point ? '.' : decimal_mark_), row, column);
  }

  Duration SpanIn(const HistoryRow& row, Column column) const {
    if (!LooksLikeNumber(row.cells[column]))
      return Require(ReadTimeSpan(row.cells[column]), row, column);
    return FromSeconds(NumberIn(row, column) *
                       ToSeconds(table_.headings[column]->unit.value_or(1s)));
  }

  // Only differences matter, so a number or a duration may count from anything.
  std::optional<Time> TimeIn(const HistoryRow& row, Column column) const {
    const std::string& cell = row.cells[column];
    if (IsAbsent(cell)) return std::nullopt;
    if (LooksLikeNumber(cell) && !IsDottedDate(cell)) {
      const double number = NumberIn(row, column);
      const Duration unit =
          table_.headings[column]->unit.value_or(number < kLeastUnixMilliseconds ? 1s : 1ms);
      const bool spreadsheet = unit == 24h && number >= kFirstSpreadsheetDay;
      const double seconds =
          (spreadsheet ? number - kSpreadsheetDayOf1970 : number) * ToSeconds(unit);
      if (std::abs(seconds - ToSeconds(FromSeconds(seconds))) > 1) {
        Fail(row, column,
             "is too large for Unix seconds or milliseconds; write dates as 2026-01-13 10:00:00");
      }
      return Time(FromSeconds(seconds));
    }
    const Result<Time> date = ReadDate(cell, order_);
    if (date.ok()) return *date;
    const Result<Duration> span = ReadTimeSpan(cell);
    return span.ok() ? Time(*span) : Require(date, row, column);
  }

  void RefuseSpreadsheetDays() const {
    const auto may_be_day = [&](const HistoryRow& row) {
      const Result<double> number = ReadNumber(row.cells[Column::kQueued], decimal_mark_);
      return number.ok() && *number >= kFirstSpreadsheetDay && *number <= kLastSpreadsheetDay;
    };
    if (table_.headings[Column::kQueued]->unit || !std::ranges::all_of(table_.rows, may_be_day))
      return;
    Fail(table_.rows.front(), Column::kQueued,
         "is ambiguous: it may be seconds, or a date as a spreadsheet counts days; end the "
         "column's name with _seconds or _days");
  }

  const HistoryTable& table_;
  std::string file_;
  std::optional<DateOrder> order_;
  std::optional<char> decimal_mark_;
};

HistoryTable ParseHistoryTable(std::string_view bytes, const std::string& file) {
  static const RE2 json_start(R"(^\s*(\{|\[\s*[\[\]{]))", RE2::Latin1);
  const Result<std::string> text = DecodeText(bytes);
  if (!text.ok()) throw InputError({file}, "the file " + text.status().message());
  if (Trim(*text).empty()) return {};
  return RE2::PartialMatch(*text, json_start) ? ParseJsonHistory(*text, file)
                                              : ParseCsvHistory(*text, file);
}

}  // namespace

JobHistory ParseJobHistory(std::string_view bytes, const std::string& file,
                           std::optional<DateOrder> order) {
  HistoryTable table = ParseHistoryTable(bytes, file);
  if (table.rows.empty()) throw InputError({file, 1}, "the file holds no jobs");
  JoinDaysToTimes(table);
  const RowReader reader(table, file, order);
  JobHistory history;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const HistoryRow& row : table.rows) {
    const std::string& id = row.cells[Column::kId];
    if (!id.empty() && !seen.emplace(id, row.cells[Column::kQueued]).second) continue;
    if (std::optional<PastJob> job = reader.Read(row)) {
      history.jobs.push_back(*std::move(job));
    } else {
      ++history.never_ran;
    }
  }
  std::ranges::stable_sort(history.jobs, {}, &PastJob::queued);
  return history;
}

}  // namespace arcsim::sim
