#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace arcsim::bisect {

// Indexes, in ascending order.
using Subset = std::vector<std::size_t>;

// Gives those of the candidates that are enough. It takes many, so that it can try them at once.
using KeepSufficient = std::function<std::vector<Subset>(const std::vector<Subset>& candidates)>;

struct SmallestSubsets {
  // All of one size. It is empty if even the whole set is not enough.
  std::vector<Subset> subsets;
  // Whether every smaller subset was tried. If not, it is known only that no member can be left
  // out.
  bool proven = false;
};

// Searches the subsets of 0 to `count` - 1, given that the empty one is not enough. It finds every
// single member that is enough, and otherwise at least one subset. None is tried twice.
SmallestSubsets FindSmallestSubsets(std::size_t count, const KeepSufficient& keep_sufficient);

}  // namespace arcsim::bisect
