#pragma once

#include <functional>

#include "sim/commands/explore/trial.h"

namespace arcsim::explore {

// Whether a trial fails in the way that is being shrunk.
using StillFails = std::function<bool(const Trial&)>;

// Removes faults and jobs from a failing trial, until removing any more would make it stop failing.
Trial Shrink(Trial trial, const StillFails& still_fails);

}  // namespace arcsim::explore
