#include "sim/setup/version_range.h"

#include <vector>

#include <re2/re2.h>

#include "controller/releases/release_name.h"
#include "core/base/text.h"

namespace arcsim::setup {
namespace {

using Numbers = std::vector<std::int64_t>;

// The numbers before the first wildcard, so "0.13.x" has two.
Numbers NumbersOf(std::string_view version) {
  Numbers numbers;
  for (const std::string& part : Split(version, '.')) {
    const std::optional<std::int64_t> number = ParseInt(part);
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

std::strong_ordering CompareFirst(std::size_t count, Numbers a, Numbers b) {
  a.resize(count);
  b.resize(count);
  return a <=> b;
}

bool Satisfies(const Numbers& version, const std::string& comparison, const Numbers& bound) {
  const std::strong_ordering order = CompareFirst(bound.size(), version, bound);
  if (comparison == ">") return order > 0;
  if (comparison == "<") return order < 0;
  if (comparison == "!=") return order != 0;
  if (IsOneOf(comparison, {">=", "=>"})) return order >= 0;
  if (IsOneOf(comparison, {"<=", "=<"})) return order <= 0;
  std::size_t fixed = bound.size();
  if (comparison.starts_with('~')) fixed = 2;
  // A caret fixes everything up to the first number that is not 0.
  if (comparison == "^")
    fixed = std::ranges::find_if(bound, [](std::int64_t n) { return n != 0; }) - bound.begin() + 1;
  return order >= 0 && CompareFirst(std::min(fixed, bound.size()), version, bound) == 0;
}

// Nothing if the text is not a list of comparisons.
std::optional<bool> SatisfiesAll(const Numbers& version, std::string comparisons) {
  static const RE2 hyphen_range(R"((\S+)\s+-\s+(\S+))");
  static const RE2 one(
      R"([\s,]*(!=|>=|<=|=>|=<|~>|[=<>~^]|)\s*v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){0,2}))" +
      std::string(releases::kSuffixPattern) + R"([\s,]*)");
  RE2::GlobalReplace(&comparisons, hyphen_range, R"(>=\1 <=\2)");
  re2::StringPiece rest = comparisons;
  bool satisfied = true;
  std::string comparison;
  std::string bound;
  while (RE2::Consume(&rest, one, &comparison, &bound))
    satisfied &= Satisfies(version, comparison, NumbersOf(bound));
  if (!rest.empty() || bound.empty()) return std::nullopt;
  return satisfied;
}

}  // namespace

bool IsExactVersion(std::string_view text) {
  static const RE2 exact(R"(\d+\.\d+\.\d+)" + std::string(releases::kSuffixPattern));
  return RE2::FullMatch(std::string(text), exact);
}

std::optional<std::string> NewestInRange(std::string_view range, const Strings& versions) {
  std::string newest;
  for (const std::string& version : versions) {
    for (const std::string& alternative : Split(ReplaceAll(range, "||", "|"), '|')) {
      const std::optional<bool> satisfied = SatisfiesAll(NumbersOf(version), alternative);
      if (!satisfied) return std::nullopt;
      if (*satisfied) newest = version;
    }
  }
  return newest;
}

}  // namespace arcsim::setup
