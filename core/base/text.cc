#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace arcsim {
namespace {

char LowerLetter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

template <class Number>
std::optional<Number> ParseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.begin(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

// Most typos are in case and word separators, so spellings are compared without them.
std::string WithoutCaseAndSeparators(std::string_view word) {
  std::string skeleton = Lower(word);
  std::erase_if(skeleton, [](char c) { return c == '_' || c == '-'; });
  return skeleton;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

Strings Split(std::string_view text, char separator) {
  Strings parts;
  if (text.empty()) return parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
  }
  return parts;
}

std::string Concatenate(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string whole(size, '\0');
  char* end = whole.data();
  for (const std::string_view part : parts) end += part.copy(end, part.size());
  return whole;
}

std::string Join(const Strings& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string_view Trim(std::string_view text, std::string_view unwanted) {
  const auto is_unwanted = [unwanted](char c) {
    return std::ranges::find(unwanted, c) != unwanted.end();
  };
  while (!text.empty() && is_unwanted(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_unwanted(text.back())) text.remove_suffix(1);
  return text;
}

std::string Lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), LowerLetter);
  return lower;
}

bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, LowerLetter, LowerLetter);
}

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::optional<std::int64_t> ParseInt(std::string_view text) {
  return ParseNumber<std::int64_t>(text);
}

std::optional<double> ParseDouble(std::string_view text) {
  const std::optional<double> number = ParseNumber<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string Quote(std::string_view text) {
  constexpr std::string_view kSpecial = "\"\\\a\b\f\n\r\t\v";
  constexpr std::string_view kEscapes = "\"\\abfnrtv";
  std::string quoted = "\"";
  for (const char c : text) {
    if (const std::size_t special = kSpecial.find(c); special != std::string_view::npos) {
      quoted += {'\\', kEscapes[special]};
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

const std::string& Lookup(const StringMap& map, std::string_view key) {
  static const std::string none;
  const auto found = map.find(key);
  return found != map.end() ? found->second : none;
}

std::optional<std::string> NearestSpelling(std::string_view word, const Strings& candidates) {
  constexpr std::size_t kLongestWord = 100;
  if (word.size() > kLongestWord) return std::nullopt;
  const std::string skeleton = WithoutCaseAndSeparators(word);
  std::optional<std::string> nearest;
  std::size_t least = std::clamp<std::size_t>(skeleton.size() / 3, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = EditDistance(skeleton, WithoutCaseAndSeparators(candidate));
    if (distance >= least) continue;
    least = distance;
    nearest = candidate;
  }
  return nearest;
}

std::string Suggestion(std::string_view word, const Strings& candidates) {
  constexpr std::size_t kMostToList = 24;
  if (const auto nearest = NearestSpelling(word, candidates)) {
    return fmt::format("; did you mean {}?", Quote(*nearest));
  }
  if (candidates.empty() || candidates.size() > kMostToList) return "";
  return "; expected one of " + Join(candidates, ", ");
}

}  // namespace arcsim
