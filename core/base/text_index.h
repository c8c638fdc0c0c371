#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace arcsim {

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    return std::hash<std::string_view>()(text);
  }
};

// A hash map with string keys, for frequent lookups. Its order is arbitrary, so iterating over it
// must never affect the result of a run.
template <class Value, class Text = std::string>
using TextIndex = std::unordered_map<Text, Value, TextHash, std::equal_to<>>;

}  // namespace arcsim
