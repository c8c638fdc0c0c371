#pragma once

#include "sim/match/filter.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// Throws InputError if the filter names a kind, or a resource, that the cluster has never served.
void RequireEverServed(const Filter& filter, World& world);

}  // namespace arcsim::sim
