#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim {

// Keeps empty parts; empty text has no parts.
Strings Split(std::string_view text, char separator);
// Unlike a chain of +, it allocates once.
std::string Concatenate(std::initializer_list<std::string_view> parts);
std::string Join(const Strings& parts, std::string_view separator);
std::string_view Trim(std::string_view text, std::string_view unwanted = " \t\r\n");
std::string Lower(std::string_view text);
bool EqualIgnoringCase(std::string_view a, std::string_view b);
bool Contains(std::string_view text, std::string_view part);
bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);

// The whole of `text` as a decimal number.
std::optional<std::int64_t> ParseInt(std::string_view text);
std::optional<double> ParseDouble(std::string_view text);

// In double quotes and escaped, as Go's %q writes it.
std::string Quote(std::string_view text);

// The value under `key`, or "".
const std::string& Lookup(const StringMap& map, std::string_view key);

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> NearestSpelling(std::string_view word, const Strings& candidates);
// `; did you mean "x"?`, or else `; expected one of a, b, c` if the candidates are few.
std::string Suggestion(std::string_view word, const Strings& candidates);

}  // namespace arcsim
