#pragma once

#include <vector>

#include "fakes/cluster/cluster.h"
#include "sim/dump/cluster_dump.h"

namespace arcsim::diagnose {

// The dump's nodes, in groups that ARC's pods cannot tell apart. Each has the room that other pods
// leave on the emptiest of its nodes. Their names, and the labels that no pod of ARC's selects by,
// are left out.
std::vector<cluster::NodeGroup> RecoverNodeGroups(const dump::ClusterDump& dump);

}  // namespace arcsim::diagnose
