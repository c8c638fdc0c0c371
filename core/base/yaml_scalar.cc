#include "core/base/yaml_scalar.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/base/text.h"

namespace arcsim {
namespace {

std::optional<std::int64_t> ParseInteger(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  int base = 10;
  if (text.size() > 1 && text.front() == '0') {
    const std::string prefix = Lower(text.substr(0, 2));
    base = prefix == "0x" ? 16 : prefix == "0b" ? 2 : 8;
    if (IsOneOf(prefix, {"0x", "0b", "0o"})) text.remove_prefix(2);
  }
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number, base);
  if (error != std::errc() || stop != text.end() || text.starts_with('-')) return std::nullopt;
  return negative ? -number : number;
}

}  // namespace

Json ResolvePlainScalar(std::string_view text) {
  if (IsOneOf(text, {"", "~", "null", "Null", "NULL"})) return nullptr;
  if (IsOneOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON"})) {
    return true;
  }
  if (IsOneOf(text, {"false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF"})) {
    return false;
  }
  if (!Contains("+-.0123456789", text.substr(0, 1))) return text;
  const std::string digits = ReplaceAll(text, "_", "");
  if (const auto integer = ParseInteger(digits)) return *integer;
  const std::optional<double> number = ParseDouble(digits);
  if (!number) return text;
  constexpr double kLargestInteger = 9e18;
  if (*number != std::floor(*number) || std::abs(*number) > kLargestInteger) return *number;
  return static_cast<std::int64_t>(*number);
}

}  // namespace arcsim
