#pragma once

#include <set>
#include <vector>

#include "sim/commands/calibrate/replay.h"

namespace arcsim::calibrate {

// How the limits that a history ran under differ from the scenario's. A fit would otherwise turn
// the difference into timings.
struct LimitMismatch {
  // The indexes of the jobs that queued at a limit which the scenario lacks.
  std::set<std::size_t> held_jobs;
  std::vector<reports::Caveat> caveats;
};

// Goes by how many jobs each scale set ran at once, as recorded and as simulated.
LimitMismatch CompareLimits(const Replay& replay);

}  // namespace arcsim::calibrate
