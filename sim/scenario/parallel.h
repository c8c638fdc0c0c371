#pragma once

#include <cstddef>
#include <functional>

#include "sim/scenario/simulate.h"

namespace arcsim::sim {

// Calls `work` for each index on `threads` threads, and `done` for each, one at a time, as it ends.
void RunInParallel(std::size_t count, int threads, const std::function<Outcome(std::size_t)>& work,
                   const std::function<void(std::size_t, Outcome)>& done);

}  // namespace arcsim::sim
