#include "core/base/time.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim {
namespace {

constexpr double kCentury = 100 * 365.25 * 86400;
constexpr std::string_view kDigits = "0123456789";

struct Unit {
  std::string_view name;
  Duration length;
};
constexpr std::array<Unit, 7> kUnits = {
    {{"d", 24h}, {"h", 1h}, {"m", 1min}, {"s", 1s}, {"ms", 1ms}, {"us", 1us}, {"ns", Duration(1)}}};

// Removes and returns the start of `text`, up to `end`.
std::string_view TakeUpTo(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

// Whether `text` has a digit wherever `shape` has a 0, and the same character elsewhere.
bool HasShape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char c, char wanted) {
    return wanted == '0' ? c >= '0' && c <= '9' : c == wanted;
  });
}

int DigitsAt(std::string_view text, std::size_t at, std::size_t count) {
  return static_cast<int>(ParseInt(text.substr(at, count)).value_or(0));
}

std::optional<std::chrono::minutes> ParseOffset(std::string_view text) {
  if (text == "Z") return 0min;
  if (!HasShape(text, "+00:00") && !HasShape(text, "-00:00")) return std::nullopt;
  const auto offset = DigitsAt(text, 1, 2) * 60min + DigitsAt(text, 4, 2) * 1min;
  return text.front() == '-' ? -offset : offset;
}

}  // namespace

double ToSeconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

Duration FromSeconds(double seconds) {
  return Duration(std::llround(std::clamp(seconds, -kCentury, kCentury) * 1e9));
}

std::int64_t UnixSeconds(Time time) {
  return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

std::optional<Duration> ParseDuration(std::string_view text) {
  if (text == "0") return Duration{};
  if (text.empty()) return std::nullopt;
  Duration total{};
  while (!text.empty()) {
    const auto number = ParseDouble(TakeUpTo(text, text.find_first_not_of("0123456789.")));
    const std::string_view name = TakeUpTo(text, text.find_first_of("0123456789."));
    const auto* unit = std::ranges::find(kUnits, name, &Unit::name);
    if (!number || unit == kUnits.end()) return std::nullopt;
    total = std::min(total + FromSeconds(*number * ToSeconds(unit->length)), FromSeconds(kCentury));
  }
  return total;
}

std::string FormatDuration(Duration duration) {
  if (duration < Duration{}) return "-" + FormatDuration(-duration);
  duration = std::chrono::round<std::chrono::milliseconds>(duration);
  if (duration == Duration{}) return "0s";
  if (duration < 1s) return fmt::format("{}ms", duration / 1ms);
  std::string text;
  for (const Unit& unit : kUnits) {
    if (unit.length < 1min || duration < unit.length) continue;
    text += fmt::format("{}{}", duration / unit.length, unit.name);
    duration %= unit.length;
  }
  if (duration > Duration{}) text += fmt::format("{:g}s", ToSeconds(duration));
  return text;
}

std::string FormatTime(Time time, int fraction_digits) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const Duration of_day = time - day;
  std::string text = "0000-00-00T00:00:00.000000000Z";
  const auto put_before = [&text](std::size_t end, std::int64_t number) {
    for (; number > 0; number /= 10) text[--end] = kDigits[number % 10];
  };
  put_before(4, static_cast<int>(date.year()));
  put_before(7, static_cast<unsigned>(date.month()));
  put_before(10, static_cast<unsigned>(date.day()));
  put_before(13, of_day / 1h);
  put_before(16, of_day % 1h / 1min);
  put_before(19, of_day % 1min / 1s);
  put_before(29, (of_day % 1s).count());
  text.resize(fraction_digits > 0 ? 20 + fraction_digits : 19);
  text.push_back('Z');
  return text;
}

std::optional<Time> ParseTime(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00";
  const std::string_view stamp = TakeUpTo(text, kShape.size());
  if (!HasShape(stamp, kShape)) return std::nullopt;
  std::optional<double> fraction = 0;
  if (text.starts_with('.')) {
    fraction = ParseDouble(TakeUpTo(text, text.find_first_not_of(kDigits, 1)));
  }
  const auto offset = ParseOffset(text);
  const int year = DigitsAt(stamp, 0, 4);
  const auto date = std::chrono::year(year) / DigitsAt(stamp, 5, 2) / DigitsAt(stamp, 8, 2);
  const int hour = DigitsAt(stamp, 11, 2);
  const int minute = DigitsAt(stamp, 14, 2);
  const int second = DigitsAt(stamp, 17, 2);
  if (!fraction || !offset || !date.ok() || hour > 23 || minute > 59 || second > 59) {
    return std::nullopt;
  }
  // Any two times in this range are less than the longest Duration apart.
  constexpr int kFirstYear = 1900;
  constexpr int kLastYear = 2180;
  if (year < kFirstYear || year > kLastYear) {
    return std::chrono::sys_days(std::chrono::year(std::clamp(year, kFirstYear, kLastYear)) / 1 /
                                 1);
  }
  return std::chrono::sys_days(date) + hour * 1h + minute * 1min + second * 1s - *offset +
         FromSeconds(*fraction);
}

}  // namespace arcsim
