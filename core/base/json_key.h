#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace arcsim {

class Json;

// The name of an object's member, during a lookup. Callers pass any kind of string, which converts.
//
// The rest of this file is what makes lookups fast, and is meant only for Json and JsonEntries. A
// key also holds its first eight bytes as a number, its `start`, which sorts as the text does. Most
// comparisons need only that number, and for a literal the compiler computes it.
class JsonKey {
 public:
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  [[gnu::always_inline]] JsonKey(const Text& text) : text_(text), start_(StartOf(text_)) {}
  JsonKey(std::string_view text, std::uint64_t start) : text_(text), start_(start) {}

  std::string_view text() const { return text_; }
  std::uint64_t start() const { return start_; }

  // A number that few keys of one object have in common.
  std::uint64_t Hash() const { return (start_ + text_.size()) * kHashFactor; }

  // Whether `other`, whose start is known to be equal, is the same key.
  bool EndsLike(std::string_view other) const {
    if (text_.size() != other.size()) return false;
    if (text_.size() <= kStartSize) return true;
    const std::size_t last = text_.size() - kStartSize;
    if (Word(text_, last) != Word(other, last)) return false;
    for (std::size_t offset = kStartSize; offset < last; offset += kStartSize) {
      if (Word(text_, offset) != Word(other, offset)) return false;
    }
    return true;
  }
  bool Is(const JsonKey& other) const { return start_ == other.start_ && other.EndsLike(text_); }
  bool IsBefore(const JsonKey& other) const {
    return start_ != other.start_ ? start_ < other.start_ : text_ < other.text_;
  }

 private:
  static constexpr std::size_t kStartSize = sizeof(std::uint64_t);
  static constexpr std::uint64_t kHashFactor = 0x9e3779b97f4a7c15U;

  static std::uint64_t Word(std::string_view text, std::size_t offset) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, kStartSize);
    return std::endian::native == std::endian::little ? __builtin_bswap64(word) : word;
  }

  static std::uint64_t HalfWord(std::string_view text, std::size_t offset) {
    std::uint32_t half = 0;
    std::memcpy(&half, text.data() + offset, sizeof half);
    return std::endian::native == std::endian::little ? __builtin_bswap32(half) : half;
  }

  static std::uint64_t StartOf(std::string_view text) {
    if (text.size() >= kStartSize) return Word(text, 0);
    // Two halves that may overlap cover any text of four bytes or more.
    if (text.size() >= 4)
      return HalfWord(text, 0) << 32U | HalfWord(text, text.size() - 4)
                                            << (8 * (kStartSize - text.size()));
    std::uint64_t start = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      start |= std::uint64_t{static_cast<unsigned char>(text[i])} << (8 * (kStartSize - 1 - i));
    }
    return start;
  }

  std::string_view text_;
  std::uint64_t start_;
};

// The member of `value` with this key, or null. At() is the usual way to call it. The key is passed
// on as two arguments, because those fit in registers and a whole JsonKey does not.
const Json& Member(const Json& value, std::string_view key, std::uint64_t key_start);
inline const Json& Member(const Json& value, const JsonKey& key) {
  return Member(value, key.text(), key.start());
}

}  // namespace arcsim
