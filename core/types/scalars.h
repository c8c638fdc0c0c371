#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/status.h"

// The strings that Go decodes into something else. Each function makes `text` what Go would write
// back, or fails with Go's message.
namespace arcsim::types {

Status NormalizeBase64(std::string& text);
Status NormalizeQuantity(std::string& text);
// Go's zero time, which it writes as null, becomes "".
Status NormalizeTime(std::string& text, bool microseconds);

// RFC 3339 in UTC, for any year that has four digits; otherwise, and for Go's zero time, "".
std::string FormatUnixTime(std::int64_t seconds, std::int64_t nanos, bool microseconds);

// True of nearly every valid time in UTC to the second, and of nothing else.
bool IsPlainTime(std::string_view text);

}  // namespace arcsim::types
