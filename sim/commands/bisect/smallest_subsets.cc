#include "sim/commands/bisect/smallest_subsets.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace arcsim::bisect {
namespace {

// `set` without each of its `parts` nearly equal parts in turn.
std::vector<Subset> Complements(const Subset& set, std::size_t parts) {
  std::vector<Subset> complements(parts);
  for (std::size_t part = 0; part < parts; ++part) {
    for (std::size_t i = 0; i < set.size(); ++i) {
      if (i * parts / set.size() != part) complements[part].push_back(set[i]);
    }
  }
  return complements;
}

// Delta debugging: drops ever smaller parts of a sufficient set, until no one member can go.
Subset Minimize(Subset set, const KeepSufficient& keep_sufficient) {
  for (std::size_t parts = 2; set.size() > 1;) {
    const std::vector<Subset> smaller = keep_sufficient(Complements(set, parts));
    if (!smaller.empty()) {
      set = smaller.front();
      parts = std::max<std::size_t>(parts - 1, 2);
    } else if (parts >= set.size()) {
      break;
    } else {
      parts = std::min(2 * parts, set.size());
    }
  }
  return set;
}

}  // namespace

SmallestSubsets FindSmallestSubsets(std::size_t count, const KeepSufficient& keep_sufficient) {
  std::set<Subset> tried;
  std::set<Subset> sufficient;
  const KeepSufficient remembering = [&](std::vector<Subset> candidates) {
    std::vector<Subset> untried;
    for (const Subset& candidate : candidates) {
      if (tried.insert(candidate).second) untried.push_back(candidate);
    }
    for (Subset& enough : keep_sufficient(untried)) sufficient.insert(std::move(enough));
    std::erase_if(candidates, [&](const Subset& subset) { return !sufficient.contains(subset); });
    return candidates;
  };

  Subset all(count);
  std::iota(all.begin(), all.end(), 0);
  if (all.empty() || remembering({all}).empty()) return {};

  std::vector<Subset> singles;
  std::vector<Subset> pairs;
  for (const std::size_t second : all) {
    singles.push_back({second});
    for (std::size_t first = 0; first < second; ++first) pairs.push_back({first, second});
  }
  if (std::vector<Subset> found = remembering(singles); !found.empty()) return {found, true};

  // There are hundreds of pairs, and delta debugging usually finds one in a few dozen tries.
  const Subset minimal = Minimize(all, remembering);
  if (minimal.size() > 2) {
    if (std::vector<Subset> found = remembering(pairs); !found.empty()) return {found, true};
  }
  return {{minimal}, minimal.size() <= 3};
}

}  // namespace arcsim::bisect
