#pragma once

#include "core/runtime/events.h"

namespace arcsim::sim {

// An event as the trace file has it, redacted. A created object is given whole, and an update as
// a merge patch.
Json TraceLine(Duration elapsed, const event::Any& happened);

}  // namespace arcsim::sim
