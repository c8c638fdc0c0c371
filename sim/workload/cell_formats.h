#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/base/time.h"

// Text, numbers and dates as people and spreadsheets write them. An error's message is a
// predicate, such as "is not a number", and the caller puts the cell's text before it.
namespace arcsim::sim {

// UTF-8 with plain newlines and spaces and no byte order marks, from UTF-8, UTF-16 or UTF-32. The
// bytes of any other encoding pass through.
Result<std::string> DecodeText(std::string_view bytes);

// The file's decimal mark, if this number shows it: "1,5" does, "1,500" not.
std::optional<char> InferDecimalMark(std::string_view text);
// Whether it is nothing but digits and marks, or is written as 1.5e3.
bool LooksLikeNumber(std::string_view text);
// Reads a number that is not negative. Without a `decimal_mark`, a number that does not show it is
// an error.
Result<double> ReadNumber(std::string_view text, std::optional<char> decimal_mark);
// As 1m30s, 1 min 30 sec, 1:30:00 or PT1M30S.
Result<Duration> ReadTimeSpan(std::string_view text);

enum class DateOrder { kDayFirst, kMonthFirst };

// The file's order of day and month, if this date shows it: 13/02/2026 does, 01/02/2026 not.
std::optional<DateOrder> InferDateOrder(std::string_view text);
// A date and a time of day, in UTC unless it says otherwise. Without an `order`, a date that could
// be either of two days is an error.
Result<Time> ReadDate(std::string_view text, std::optional<DateOrder> order);

}  // namespace arcsim::sim
