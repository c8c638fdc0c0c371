#pragma once

#include <cstdint>

#include "sim/world/world.h"

namespace arcsim::sim {

inline constexpr int kLatestFormat = 2;

// Gives a new world the defaults of a scenario format. No other code asks which format it is in.
void ApplyFormat(std::int64_t format, WorldOptions& world);

// How a scenario format reads and judges checks.
struct CheckRules {
  // Whether a check that turns out to have tested nothing is refused, and not only noted.
  bool refuses_vacuous = false;
  // Whether a filter's `runsOn`, or a scale set's `labels`, match in any case.
  bool labels_ignore_case = false;
};
CheckRules CheckRulesOf(std::int64_t format);

// The GitHub of the latest format, whose limits are the published ones.
const github::Parameters& PublishedLimits();

}  // namespace arcsim::sim
