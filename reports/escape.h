#pragma once

#include <string>
#include <string_view>

// Keeps text from scenarios, objects and logs from being taken for anything but text.
namespace arcsim::reports {

// Valid UTF-8 that any XML parser accepts. Bad bytes become U+FFFD, and control characters other
// than newlines become spaces.
std::string CleanText(std::string_view text);

// CleanText for a terminal or a CI log: trimmed, with its later lines indented, and with nothing
// that GitHub Actions would obey as a workflow command.
std::string Printable(std::string_view text);

// CleanText for the content of an HTML element.
std::string EscapeHtml(std::string_view text);

}  // namespace arcsim::reports
