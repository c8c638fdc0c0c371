#include "core/base/pasted_text.h"

#include <array>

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

}  // namespace arcsim
