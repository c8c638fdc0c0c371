#include "core/base/pasted_text.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim {
namespace {

struct PastedCharacter {
  std::string_view bytes;
  std::string_view name;
};

constexpr std::string_view kNonBreakingSpace = "a non-breaking space";
constexpr std::string_view kTypographicQuote = "a typographic quote";

constexpr auto kPastedCharacters = std::to_array<PastedCharacter>({
    {"\u00a0", kNonBreakingSpace},
    {"\u2007", kNonBreakingSpace},
    {"\u202f", kNonBreakingSpace},
    {"\u200b", "a zero-width space"},
    {"\u2018", kTypographicQuote},
    {"\u2019", kTypographicQuote},
    {"\u201c", kTypographicQuote},
    {"\u201d", kTypographicQuote},
    {"\u201e", kTypographicQuote},
});

std::string_view NameAtStart(std::string_view text) {
  for (const auto& [bytes, name] : kPastedCharacters) {
    if (text.starts_with(bytes)) return name;
  }
  return "";
}

std::string_view NameAtEnd(std::string_view text) {
  for (const auto& [bytes, name] : kPastedCharacters) {
    if (text.ends_with(bytes)) return name;
  }
  return "";
}

void CollectPasted(const Json& value, const LineTree& lines, std::map<int, std::string>& found) {
  if (const auto name = NamePastedCharacter(lines.key); !name.empty())
    found.emplace(lines.line, DescribePastedCharacter(name));
  // Only its key's line is known, and it may be on the next.
  if (const auto name = NamePastedInValue(AsText(value)); !name.empty())
    found.emplace(lines.line, DescribePastedCharacter(name, "this value"));
  for (std::size_t i = 0; i < lines.parts.size(); ++i) {
    const LineTree& part = lines.parts[i];
    CollectPasted(value.is_array() ? value[i] : At(value, part.key), part, found);
  }
}

}  // namespace

std::string_view NamePastedCharacter(std::string_view text) {
  std::string_view name;
  std::size_t first = std::string_view::npos;
  for (const PastedCharacter& character : kPastedCharacters) {
    if (const std::size_t place = text.find(character.bytes); place < first) {
      first = place;
      name = character.name;
    }
  }
  return name;
}

std::string_view NamePastedInValue(std::string_view text) {
  if (Contains(text, "\n")) return "";
  const std::string_view first_word = text.substr(0, text.find(' '));
  const std::size_t mark = text.starts_with('-') ? 0 : first_word.find(':');
  if (mark != std::string_view::npos && NameAtStart(text.substr(mark + 1)) == kNonBreakingSpace)
    return kNonBreakingSpace;

  const std::string_view start = NameAtStart(text);
  const std::string_view end = NameAtEnd(text);
  // A sentence may begin or end with a quotation.
  const bool quotes_count = first_word == text || start == end;
  for (const std::string_view name : {start, end}) {
    if (!name.empty() && (name != kTypographicQuote || quotes_count)) return name;
  }
  return "";
}

std::string_view NamePastedInLine(std::string_view line) {
  line = Trim(line);
  if (line.starts_with('#')) return "";
  line = Trim(line.substr(0, line.find(" #")), " \t-");
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    if (const auto name = NamePastedCharacter(line.substr(0, colon)); !name.empty()) return name;
    line = Trim(line.substr(colon + 1));
  }
  return NameAtStart(line).empty() ? NameAtEnd(line) : NameAtStart(line);
}

std::string DescribePastedCharacter(std::string_view name, std::string_view holder) {
  return fmt::format("{} has {}, which YAML takes as part of the text; {}", holder, name,
                     name == kTypographicQuote   ? "type a plain quote in its place"
                     : name == kNonBreakingSpace ? "type a plain space in its place"
                                                 : "remove it");
}

std::vector<InputError> FindPastedText(const YamlDocument& document, const std::string& file) {
  std::map<int, std::string> found;
  CollectPasted(document.value, document.lines, found);
  std::vector<InputError> errors;
  errors.reserve(found.size());
  for (const auto& [line, cause] : found) errors.emplace_back(Location{file, line}, cause);
  return errors;
}

}  // namespace arcsim
