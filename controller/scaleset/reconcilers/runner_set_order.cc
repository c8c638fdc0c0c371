#include "controller/scaleset/reconcilers/runner_set_order.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::scaleset {

std::vector<RunnerSet> RunnerSetOrder::NewestFirst(std::vector<RunnerSet> sets, Random* random) {
  // New sets take their slots in the order in which the cache heard of them.
  std::ranges::sort(sets, {}, [](const RunnerSet& set) {
    return std::pair(set.created(), ParseInt(set.resource_version()));
  });
  UpdateSlots(sets);
  const bool has_tie = std::ranges::adjacent_find(sets, {}, &RunnerSet::created) != sets.end();
  const std::size_t start = has_tie && random != nullptr ? random->Below(slots_.size()) : 0;
  std::ranges::sort(sets, {}, [&](const RunnerSet& set) {
    const std::size_t slot = std::ranges::find(slots_, set.name()) - slots_.begin();
    return (slot + slots_.size() - start) % slots_.size();
  });
  std::ranges::stable_sort(sets, std::greater(), &RunnerSet::created);
  return sets;
}

void RunnerSetOrder::UpdateSlots(const std::vector<RunnerSet>& sets) {
  for (std::string& name : slots_) {
    if (std::ranges::count(sets, name, &RunnerSet::name) == 0) name.clear();
  }
  for (const RunnerSet& set : sets) {
    if (std::ranges::count(slots_, set.name()) > 0) continue;
    if (std::ranges::count(slots_, "") == 0) slots_.emplace_back();
    *std::ranges::find(slots_, "") = set.name();
  }
}

}  // namespace arcsim::scaleset
