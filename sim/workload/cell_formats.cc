#include "sim/workload/cell_formats.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <re2/re2.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

// glibc's iconv loads its tables from files, which a statically linked program may not have.
template <class Unit>
std::optional<std::string> ToUtf8(std::string_view bytes, std::endian order) try {
  if (bytes.size() % sizeof(Unit) != 0) return std::nullopt;
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  if (order != std::endian::native) {
    for (Unit& unit : units) boost::endian::endian_reverse_inplace(unit);
  }
  return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
} catch (const boost::locale::conv::conversion_error&) {
  return std::nullopt;
}

// A file starts with a byte order mark or with an ASCII letter. In UTF-16 and UTF-32 such a letter
// has zero bytes, and their places show the encoding.
std::optional<std::string> AsUtf8(std::string_view bytes) {
  using enum std::endian;
  if (bytes.size() < 4) return std::string(bytes);
  if (bytes[0] == '\0' && bytes[1] == '\0') return ToUtf8<char32_t>(bytes, big);
  if (bytes[2] == '\0' && bytes[3] == '\0') return ToUtf8<char32_t>(bytes, little);
  if (bytes[0] == '\0' || bytes.starts_with("\xfe\xff")) return ToUtf8<char16_t>(bytes, big);
  if (bytes[1] == '\0' || bytes.starts_with("\xff\xfe")) return ToUtf8<char16_t>(bytes, little);
  return std::string(bytes);
}

char OtherMark(char mark) { return mark == '.' ? ',' : '.'; }

}  // namespace

Result<std::string> DecodeText(std::string_view bytes) {
  std::optional<std::string> text = AsUtf8(bytes);
  if (!text || text->find('\0') != std::string::npos) {
    return Status::Error("is not UTF-8 or UTF-16 text; save a spreadsheet as CSV");
  }
  // Files that were joined have a byte order mark each. The last two are non-breaking spaces.
  for (const auto& [from, to] :
       {std::pair{"\ufeff", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"\u202f", " "}}) {
    if (Contains(*text, from)) text = ReplaceAll(*text, from, to);
  }
  return *std::move(text);
}

std::optional<char> InferDecimalMark(std::string_view text) {
  static const RE2 either(R"([1-9]\d{0,2}[.,]\d{3})");
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos || !LooksLikeNumber(text) || RE2::FullMatch(text, either)) {
    return std::nullopt;
  }
  return std::ranges::count(text, text[last]) > 1 ? OtherMark(text[last]) : text[last];
}

bool LooksLikeNumber(std::string_view text) {
  static const RE2 number(R"(\+?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?)");
  return RE2::FullMatch(text, number);
}

Result<double> ReadNumber(std::string_view text, std::optional<char> decimal_mark) {
  static const RE2 well_formed(R"(\+?(\d*|\d{1,3}(_\d{3})+)(\.\d*)?([eE][-+]?\d+)?)");
  if (const auto shown = InferDecimalMark(text)) decimal_mark = shown;
  if (!decimal_mark && text.find_first_of(".,") != std::string_view::npos) {
    return Status::Error(
        "is ambiguous: nothing in the file shows whether its mark is a decimal one or groups "
        "thousands; write it with no grouping, and with more or fewer than three decimals");
  }
  std::string plain(text);
  for (char& c : plain) {
    if (c == '.' || c == ',' || c == '\'' || c == ' ') c = c == decimal_mark ? '.' : '_';
  }
  const bool fits = RE2::FullMatch(plain, well_formed);
  std::erase(plain, '_');
  const std::optional<double> number = ParseDouble(Trim(plain, "+"));
  if (!fits || !number) return Status::Error("is not a number");
  return *number;
}

Result<Duration> ReadTimeSpan(std::string_view text) {
  static const RE2 on_a_clock(R"((\d+):([0-5]\d):([0-5]\d(?:\.\d+)?))");
  static const RE2 two_parts(R"(\d+:\d\d)");
  static const RE2 unit_word(R"((m)in(?:ute)?s?|(s)ec(?:ond)?s?|(h)(?:ou)?rs?|(d)ays?)");
  std::string plain = ReplaceAll(Lower(text), ",", ".");
  if (RE2::FullMatch(plain, two_parts)) {
    return Status::Error(
        "is ambiguous: it may be hours and minutes, or minutes and seconds; write H:MM:SS");
  }
  RE2::Replace(&plain, on_a_clock, R"(\1h\2m\3s)");
  RE2::GlobalReplace(&plain, unit_word, R"(\1\2\3\4)");
  std::erase(plain, ' ');
  const std::optional<Duration> span =
      ParseDuration(plain.starts_with("pt") ? plain.substr(2) : plain);
  if (!span) return Status::Error("is not a duration such as 90, 1m30s or 0:01:30");
  return *span;
}

}  // namespace arcsim::sim
