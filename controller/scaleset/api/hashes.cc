#include "controller/scaleset/api/hashes.h"

#include "core/base/encoding.h"

namespace arcsim::scaleset {
namespace {

// FNV-1a in decimal, with each digit swapped for a character that spells no word.
std::string SafeHash(std::string_view text) {
  constexpr std::string_view kDigits = "456789bcdf";
  std::string hash = std::to_string(Fnv1a32(text));
  for (char& digit : hash) digit = kDigits[digit - '0'];
  return hash;
}

}  // namespace

std::string NameHash(std::string_view text) { return SafeHash(text).substr(0, 8); }

std::string ContentHash(const Json& value) { return SafeHash(Dump(value)); }

}  // namespace arcsim::scaleset
