#include "controller/scaleset/api/version.h"

#include <fmt/format.h>

namespace arcsim::scaleset {
namespace {

// Takes a number with no leading zero off the front of `text`. Empty if there is none.
std::string_view TakeNumber(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits.size() > 1 && digits[0] == '0' ? std::string_view() : digits;
}

// The same after a dot. A part that is left out is zero.
std::string_view TakeNextPart(std::string_view& text) {
  if (text.empty()) return "0";
  if (text[0] != '.') return {};
  text.remove_prefix(1);
  return TakeNumber(text);
}

}  // namespace

std::string MinorVersionOf(std::string_view version) {
  const std::string_view major = TakeNumber(version);
  const std::string_view minor = TakeNextPart(version);
  if (major.empty() || minor.empty() || TakeNextPart(version).empty()) return "";
  return fmt::format("{}.{}", major, minor);
}

bool SameMinorVersion(std::string_view a, std::string_view b) {
  const std::string minor = MinorVersionOf(a);
  return !minor.empty() && minor == MinorVersionOf(b);
}

}  // namespace arcsim::scaleset
