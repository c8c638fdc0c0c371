#include "fakes/schema/custom/formats.h"

#include <array>
#include <chrono>

#include <re2/re2.h>

#include "core/base/text.h"
#include "fakes/schema/addresses.h"

namespace arcsim::schema {
namespace {

template <std::size_t Size>
struct Expression {
  constexpr Expression(const char (&source)[Size]) { std::ranges::copy(source, text.begin()); }
  std::array<char, Size> text{};
};

// Compiles its expression when it is first called.
template <Expression Source>
bool MatchesWhole(std::string_view text) {
  static const RE2 expression(Source.text.data());
  return RE2::FullMatch(text, expression);
}

bool IsDate(std::string_view text) {
  static const RE2 form(R"((\d{4})-(\d\d)-(\d\d))");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  return RE2::FullMatch(text, form, &year, &month, &day) &&
         (std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day)).ok();
}

bool IsDateTime(std::string_view text) {
  return text.size() > 10 && IsDate(text.substr(0, 10)) &&
         MatchesWhole<R"((?i)t([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d))">(
             text.substr(10));
}

// Go's form, or any text with an amount of a known unit in it, such as "3 days".
bool IsDuration(std::string_view text) {
  return MatchesWhole<R"([-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+))">(text) ||
         MatchesWhole<
             R"((?is).*\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)([^a-zµ].*)?|(nano|micro|milli|sec|min|hour|day|week).*))">(
             text);
}

bool IsHostname(std::string_view text) {
  const Strings labels = Split(text, '.');
  const auto fits = [](std::string_view label) {
    return label.size() <= 63 && MatchesWhole<R"([\d\pS\pL]([-\d\pS\pL]*[\d\pS\pL])?)">(label);
  };
  if (labels.empty() || text.size() > 255 || !std::ranges::all_of(labels, fits)) return false;
  return labels.size() == 1 ? MatchesWhole<R"(.-?[^-]*)">(text)
                            : MatchesWhole<R"(\pL\pL+)">(labels.back());
}

std::string Without(std::string_view text, std::string_view unwanted) {
  std::string kept(text);
  std::erase_if(kept, [unwanted](char c) { return unwanted.find(c) != std::string_view::npos; });
  return kept;
}

bool IsIsbn10(std::string_view text) {
  const std::string digits = Without(text, " \t\n-");
  if (!MatchesWhole<R"(\d{9}[\dX])">(digits)) return false;
  int sum = 0;
  int weight = 0;
  for (const char digit : digits) sum += ++weight * (digit == 'X' ? 10 : digit - '0');
  return sum % 11 == 0;
}

bool IsIsbn13(std::string_view text) {
  const std::string digits = Without(text, " \t\n-");
  if (!MatchesWhole<R"(\d{13})">(digits)) return false;
  int sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) sum += (i % 2 == 0 ? 1 : 3) * (digits[i] - '0');
  return sum % 10 == 0;
}

bool IsCreditCard(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  if (!MatchesWhole<
          R"(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})">(
          digits)) {
    return false;
  }
  int sum = 0;  // Luhn's.
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const int term = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 0 ? 1 : 2);
    sum += term / 10 + term % 10;
  }
  return sum % 10 == 0;
}

bool IsRgbColor(std::string_view text) {
  static const RE2 form(R"(rgb\(\s*(0|[1-9]\d*)\s*,\s*(0|[1-9]\d*)\s*,\s*(0|[1-9]\d*)\s*\))");
  int red = 0;
  int green = 0;
  int blue = 0;
  return RE2::FullMatch(text, form, &red, &green, &blue) && std::max({red, green, blue}) <= 255;
}

// `version` is 0 for any.
bool IsUuid(std::string_view text, char version) {
  if (!MatchesWhole<R"((?i)[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12})">(text)) return false;
  if (version == 0) return true;
  const std::string digits = Without(text, "-");
  return digits[12] == version && (version == '3' || Contains("89abAB", digits.substr(16, 1)));
}

struct NamedFormat {
  std::string_view name;
  FormatCheck check;
};

constexpr auto kFormats = std::to_array<NamedFormat>({
    {"bsonobjectid", MatchesWhole<R"([[:xdigit:]]{24})">},
    {"byte", MatchesWhole<R"(([A-Za-z\d+/]{4})*[A-Za-z\d+/]{2}(==|[A-Za-z\d+/][A-Za-z\d+/=]))">},
    {"cidr", [](std::string_view text) { return CheckCidr(text).empty(); }},
    {"creditcard", IsCreditCard},
    {"date", IsDate},
    {"datetime", IsDateTime},
    {"duration", IsDuration},
    {"email",
     MatchesWhole<R"(\s*([^<>@]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@(),:;]+@[^\s<>@(),:;]+)\s*)">},
    {"hexcolor", MatchesWhole<R"(#?([[:xdigit:]]{3}){1,2})">},
    {"hostname", IsHostname},
    {"ipv4", [](std::string_view text) { return ParseIp(text) && Contains(text, "."); }},
    {"ipv6", [](std::string_view text) { return ParseIp(text) && Contains(text, ":"); }},
    {"isbn", [](std::string_view text) { return IsIsbn10(text) || IsIsbn13(text); }},
    {"isbn10", IsIsbn10},
    {"isbn13", IsIsbn13},
    {"mac",
     MatchesWhole<
         R"((?i)[\da-f]{2}(([:-][\da-f]{2}){5}|([:-][\da-f]{2}){7}|([:-][\da-f]{2}){19})|[\da-f]{4}((\.[\da-f]{4}){2,3}|(\.[\da-f]{4}){9}))">},
    {"password", [](std::string_view) { return true; }},
    {"rgbcolor", IsRgbColor},
    {"ssn", MatchesWhole<R"(\d{3}[- ]\d{2}[- ]\d{4})">},
    {"uri",
     MatchesWhole<
         R"(\*|/[^[:cntrl:]]*|[A-Za-z][-+.A-Za-z\d]*:(//[^/?\s]*([/?][^[:cntrl:]]*)?|/?([^/[:cntrl:]][^[:cntrl:]]*)?))">},
    {"uuid", [](std::string_view text) { return IsUuid(text, 0); }},
    {"uuid3", [](std::string_view text) { return IsUuid(text, '3'); }},
    {"uuid4", [](std::string_view text) { return IsUuid(text, '4'); }},
    {"uuid5", [](std::string_view text) { return IsUuid(text, '5'); }},
});

}  // namespace

FormatCheck FindFormat(std::string_view name) {
  const auto* found = std::ranges::find(kFormats, Without(name, "-"), &NamedFormat::name);
  return found == kFormats.end() ? nullptr : found->check;
}

}  // namespace arcsim::schema
