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
  // One that few keys have in common at all.
  std::uint64_t WholeHash() const {
    return text_.size() <= kStartSize
               ? Hash()
               : (Hash() + Word(text_, text_.size() - kStartSize)) * kHashFactor;
  }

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

// The key of an entry. A run uses a few hundred keys over and over, so the process keeps one copy
// of each for all its entries. That table is bounded, and a key that finds no room in it belongs to
// its entry. Which of the two a key is makes no difference to any result.
class StoredKey : public std::string {
 public:
  // Each key that these two give must be released once.
  static const StoredKey& Of(const JsonKey& key);
  const StoredKey& Copy() const { return interned_ ? *this : Own({*this, start_}); }
  void Release() const {
    if (!interned_) Delete();
  }

  JsonKey view() const { return {*this, start_}; }
  bool Is(const JsonKey& key) const { return start_ == key.start() && key.EndsLike(*this); }
  bool IsBefore(const JsonKey& key) const {
    return start_ != key.start() ? start_ < key.start() : std::string_view(*this) < key.text();
  }

 private:
  StoredKey(const JsonKey& key, bool interned)
      : std::string(key.text()), start_(key.start()), interned_(interned) {}
  static const StoredKey& Own(const JsonKey& key);
  void Delete() const;

  std::uint64_t start_;
  bool interned_;
};

// The member of `value` with this key, or null. At() is the usual way to call it. The key is passed
// on as two arguments, because those fit in registers and a whole JsonKey does not.
const Json& Member(const Json& value, std::string_view key, std::uint64_t key_start);
inline const Json& Member(const Json& value, const JsonKey& key) {
  return Member(value, key.text(), key.start());
}

}  // namespace arcsim
