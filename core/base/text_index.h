#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/json.h"
#include "core/base/text_order.h"

namespace arcsim {

// A string of an object, such as its uid. As a key it takes a third of the room of a copy.
class SharedText {
 public:
  explicit SharedText(Json text) : text_(std::move(text)), start_(JsonKey(this->text()).start()) {}

  const std::string& text() const { return AsText(text_); }
  operator std::string_view() const { return text(); }
  bool operator==(std::string_view other) const { return text() == other; }
  bool operator==(const SharedText& other) const { return text() == other.text(); }
  std::strong_ordering operator<=>(const SharedText& other) const {
    return start_ != other.start_ ? start_ <=> other.start_ : CompareText(text(), other.text());
  }

 private:
  Json text_;
  // Uids differ in their first bytes, so this sorts them without a look at their text.
  std::uint64_t start_;
};

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    // For names and uids, this takes a third of the time of std::hash.
    std::uint64_t hash = text.size();
    const auto mix = [&hash](const char* bytes) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes, sizeof word);
      hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15U;
    };
    if (text.size() < sizeof hash) {
      for (const char byte : text) hash = hash << 8U | static_cast<unsigned char>(byte);
      return hash;
    }
    const std::size_t last = text.size() - sizeof hash;
    for (std::size_t at = 0; at < last; at += sizeof hash) mix(text.data() + at);
    mix(text.data() + last);
    return hash;
  }
};

// A hash map with string keys, for frequent lookups. Its order is arbitrary, so iterating over it
// must never affect the result of a run.
template <class Value, class Text = std::string>
using TextIndex = std::unordered_map<Text, Value, TextHash, std::equal_to<>>;

}  // namespace arcsim
