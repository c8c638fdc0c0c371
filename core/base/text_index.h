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

// For a big or busy map that is only looked up in. Its order is arbitrary, so nothing that a run
// can observe may come from walking it.
template <class Value, class Text = std::string>
using TextIndex = std::unordered_map<Text, Value, TextHash, std::equal_to<>>;

}  // namespace arcsim
