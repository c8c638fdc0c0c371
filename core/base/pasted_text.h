#pragma once

#include <string_view>

// Text that was copied from a web page, a chat or a word processor has characters that look like
// YAML's spaces and quotes, and are not.
namespace arcsim {

// "a non-breaking space", "a typographic quote" or "a zero-width space", for the first of them in
// the text. It is empty if there is none.
std::string_view NamePastedCharacter(std::string_view text);

}  // namespace arcsim
