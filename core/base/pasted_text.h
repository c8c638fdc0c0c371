#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/yaml.h"

// Text that was copied from a web page, a chat or a word processor has characters that look like
// YAML's spaces and quotes, and are not.
namespace arcsim {

// "a non-breaking space", "a typographic quote" or "a zero-width space", for the first of them in
// the text. It is empty if there is none.
std::string_view NamePastedCharacter(std::string_view text);

// The same for a value, but only where the character stands in for YAML's own syntax: at an end, or
// after a leading dash or `key:`. Prose may rightly have such characters.
std::string_view NamePastedInValue(std::string_view text);

// The same for one line of a file, whose comment does not count.
std::string_view NamePastedInLine(std::string_view line);

// A sentence that says what is wrong with a line that has this character.
std::string DescribePastedCharacter(std::string_view name, std::string_view holder = "this line");

// An error for each line of a document with such a character in a key, or as NamePastedInValue
// finds it. They are in the order written.
std::vector<InputError> FindPastedText(const YamlDocument& document, const std::string& file);

}  // namespace arcsim
