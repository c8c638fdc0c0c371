#pragma once

#include <cstdint>

#include "sim/world/world.h"

namespace arcsim::sim {

inline constexpr int kLatestFormat = 2;

// Gives a new world the defaults of a scenario format. No other code asks which format it is in.
void ApplyFormat(std::int64_t format, WorldOptions& world);

// The GitHub of the latest format, whose limits are the published ones.
const github::Parameters& PublishedLimits();

}  // namespace arcsim::sim
