#pragma once

#include "sim/input/node.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// Reads a scenario's `cluster` over what `world` has: its nodes, admission plug-ins and add-ons.
// Throws InputError.
void ReadCluster(const Node& node, WorldOptions& world);

}  // namespace arcsim::sim
