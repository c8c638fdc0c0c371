#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/runtime/timings.h"

namespace arcsim::sim {

// The keys of a scenario's `timings`, each with its field.
const std::vector<std::pair<std::string, Delay Timings::*>>& TimingFields();

}  // namespace arcsim::sim
