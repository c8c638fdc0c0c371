#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/base/time.h"

// Text, numbers and dates as people and spreadsheets write them. An error's message is worded to
// follow the text that it is about.
namespace arcsim::sim {

// UTF-8 with plain newlines and spaces and no byte order marks, from UTF-8, UTF-16 or UTF-32. The
// bytes of any other encoding pass through.
Result<std::string> PlainText(std::string_view bytes);

// The decimal mark of the number's writer, if the number gives it away: "1,5" does, "1,500" not.
std::optional<char> DecimalMarkShownBy(std::string_view text);
// Whether it is nothing but digits and marks, or is written as 1.5e3.
bool LooksLikeNumber(std::string_view text);
// One that is not negative. Without a `decimal_mark`, a number that does not show it is an error.
Result<double> ReadNumber(std::string_view text, std::optional<char> decimal_mark);
// As 1m30s, 1 min 30 sec, 1:30:00 or PT1M30S.
Result<Duration> ReadTimeSpan(std::string_view text);

enum class DateOrder { kDayFirst, kMonthFirst };

// The order of the date's writer, if the date gives it away: 13/02/2026 does, 01/02/2026 not.
std::optional<DateOrder> DateOrderShownBy(std::string_view text);
// A date and a time of day, in UTC unless it says otherwise. Without an `order`, a date that could
// be either of two days is an error.
Result<Time> ReadDate(std::string_view text, std::optional<DateOrder> order);

}  // namespace arcsim::sim
