#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "sim/workload/cell_formats.h"

namespace arcsim::sim {
namespace {

constexpr std::array<std::string_view, 12> kMonthNames = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

// A date as it was written, in lower case.
struct WrittenDate {
  std::string day;
  int hour = 0;
  int minute = 0;
  std::string second;
  std::string half;  // "a" or "p", on a 12-hour clock.
  std::string zone;
};

std::optional<WrittenDate> SplitDate(std::string_view text) {
  static const RE2 usual(
      R"((.*?)(?:t|,? at |[ ,_]+)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? *(?:([ap])\.?m\.?)? *(.*))");
  static const RE2 compact(R"((\d{8})t(\d\d)(\d\d)(\d\d(?:[.,]\d+)?)()(.*))");
  const std::string lower = Lower(text);
  for (const RE2* form : {&usual, &compact}) {
    WrittenDate date;
    if (RE2::FullMatch(lower, *form, &date.day, &date.hour, &date.minute, &date.second, &date.half,
                       &date.zone)) {
      return date;
    }
  }
  return std::nullopt;
}

// 0 if there is no such month.
int MonthNamed(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kMonthNames, [&](std::string_view month) { return month.starts_with(name); });
  return found == kMonthNames.end() ? 0 : static_cast<int>(found - kMonthNames.begin()) + 1;
}

struct CalendarDay {
  int year = 0;
  int month = 0;
  int day = 0;
  // The month and the day are given as if the day came first, but may be the other way round.
  bool either_order = false;
};

std::optional<CalendarDay> ReadCalendarDay(std::string text) {
  static const RE2 weekday(R"(^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)");
  static const RE2 year_first(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))");
  static const RE2 compact(R"((\d{4})(\d\d)(\d\d))");
  static const RE2 year_last(R"((\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d))");
  static const RE2 day_and_name(R"((\d\d?)(?:st|nd|rd|th)?[-/. ]+([a-z]{3,})[-/., ]+(\d{4}|\d\d))");
  static const RE2 name_and_day(R"(([a-z]{3,})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4}|\d\d))");
  RE2::Replace(&text, weekday, "");
  CalendarDay date;
  std::string word;
  if (RE2::FullMatch(text, year_last, &date.day, &word, &date.month, &date.year)) {
    // Nobody writes the month first with dots.
    date.either_order = word != ".";
  } else if (RE2::FullMatch(text, day_and_name, &date.day, &word, &date.year) ||
             RE2::FullMatch(text, name_and_day, &word, &date.day, &date.year)) {
    date.month = MonthNamed(word);
  } else if (!RE2::FullMatch(text, year_first, &date.year, &date.month, &date.day) &&
             !RE2::FullMatch(text, compact, &date.year, &date.month, &date.day)) {
    return std::nullopt;
  }
  if (date.year < 100) date.year += 2000;
  return date;
}

// As RFC 3339 writes it.
std::optional<std::string> ReadZone(const std::string& zone) {
  static const RE2 offset(R"((?:utc|gmt)? ?([-+])(\d\d?):?(\d\d)?(?: [a-z]+| ?\(.*\)|\[.*\])?)");
  if (zone.empty() || zone == "z" || zone == "utc" || zone == "gmt") return "Z";
  std::string sign;
  std::string hours;
  std::string minutes;
  if (!RE2::FullMatch(zone, offset, &sign, &hours, &minutes)) return std::nullopt;
  return fmt::format("{}{:0>2}:{:0>2}", sign, hours, minutes);
}

}  // namespace

std::optional<DateOrder> InferDateOrder(std::string_view text) {
  const std::optional<WrittenDate> written = SplitDate(text);
  const std::optional<CalendarDay> date = written ? ReadCalendarDay(written->day) : std::nullopt;
  if (!date || !date->either_order || (date->day > 12) == (date->month > 12)) return std::nullopt;
  return date->day > 12 ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

Result<Time> ReadDate(std::string_view text, std::optional<DateOrder> order) {
  if (const std::optional<Time> standard = ParseTime(text)) return *standard;
  const std::optional<WrittenDate> written = SplitDate(text);
  std::optional<CalendarDay> date = ReadCalendarDay(written ? written->day : Lower(text));
  if (!date) return Status::Error("is not a date and time such as 2026-01-31 09:30:00");
  if (!written) return Status::Error("has no time of day");
  if (date->either_order && !order && date->day != date->month &&
      std::max(date->day, date->month) <= 12) {
    return Status::Error(
        "is ambiguous: no date in the file shows whether the day or the month comes first; add "
        "`dates: dayFirst` or `dates: monthFirst` to the step");
  }
  if (date->either_order && order == DateOrder::kMonthFirst) std::swap(date->day, date->month);
  const std::optional<std::string> zone = ReadZone(written->zone);
  if (!zone) return Status::Error("has a time zone that is not UTC or an offset such as +01:00");
  const bool on_12_hours = !written->half.empty() && written->hour <= 12;
  const int hour =
      on_12_hours ? written->hour % 12 + (written->half == "p" ? 12 : 0) : written->hour;
  const std::optional<Time> time = ParseTime(
      fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:0>2}{}", date->year, date->month, date->day,
                  hour, written->minute, ReplaceAll(written->second, ",", "."), *zone));
  if (time) return *time;
  if (!date->either_order || !order) return Status::Error("is not a date and time that exists");
  return Status::Error(fmt::format("does not exist if the {} comes first, as it does in this file",
                                   order == DateOrder::kDayFirst ? "day" : "month"));
}

}  // namespace arcsim::sim
