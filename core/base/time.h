#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace arcsim {

using Duration = std::chrono::nanoseconds;
using Time = std::chrono::sys_time<Duration>;
using std::chrono_literals::operator""h;
using std::chrono_literals::operator""min;
using std::chrono_literals::operator""s;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""us;

double ToSeconds(Duration duration);
// Saturates at 100 years, so that sums of durations cannot overflow.
Duration FromSeconds(double seconds);
std::int64_t UnixSeconds(Time time);

// Reads "90s", "1m30s", "1.5h", "250ms", "1d" or "0". Negative durations are not accepted.
std::optional<Duration> ParseDuration(std::string_view text);
// The same form, to the millisecond.
std::string FormatDuration(Duration duration);

// RFC 3339 in UTC, with this many digits of a second. Kubernetes stores most times with none.
std::string FormatTime(Time time, int fraction_digits = 0);
// RFC 3339, with any offset. Years that Time cannot hold, such as Go's zero time, saturate.
std::optional<Time> ParseTime(std::string_view text);

}  // namespace arcsim
