#pragma once

#include <string>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "core/runtime/random.h"

namespace arcsim::scaleset {

// Puts one scale set's runner sets in the order in which ARC sees them, newest first.
//
// ARC sorts by creation time, which is in whole seconds, so sets that were made in one second stay
// as its cache lists them. The cache's index is a Go map. A small map keeps each key in the first
// free one of eight slots, and every listing starts at a random slot. So of two such sets, the one
// that was made first counts as the newest in seven reconciles of eight.
class RunnerSetOrder {
 public:
  // If `random` is null, every listing starts at the first slot.
  std::vector<RunnerSet> NewestFirst(std::vector<RunnerSet> sets, Random* random);

 private:
  void UpdateSlots(const std::vector<RunnerSet>& sets);

  // The sets' names. A free slot is empty.
  Strings slots_ = Strings(8);
};

}  // namespace arcsim::scaleset
