#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace arcsim {

// The same as `a <=> b`, but without the call to memcmp, which is most of the cost for short names.
inline std::strong_ordering CompareText(std::string_view a, std::string_view b) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  const auto word = [](std::string_view text, std::size_t at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, kWord);
    return std::endian::native == std::endian::little ? __builtin_bswap64(bytes) : bytes;
  };
  const std::size_t common = std::min(a.size(), b.size());
  if (common < kWord) {
    for (std::size_t i = 0; i < common; ++i) {
      if (a[i] != b[i])
        return static_cast<unsigned char>(a[i]) <=> static_cast<unsigned char>(b[i]);
    }
  } else {
    // The last word may overlap the one before it.
    for (std::size_t at = 0; at < common; at += kWord) {
      const std::size_t start = std::min(at, common - kWord);
      if (word(a, start) != word(b, start)) return word(a, start) <=> word(b, start);
    }
  }
  return a.size() <=> b.size();
}

// The order of a std::map with string keys that is searched often.
struct TextLess {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const { return CompareText(a, b) < 0; }
};

}  // namespace arcsim
