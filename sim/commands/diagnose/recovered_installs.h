#pragma once

#include "sim/dump/cluster_dump.h"
#include "sim/setup/setup.h"

namespace arcsim::diagnose {

// Adds the releases that would make the dump's controllers and scale sets, with values that are
// worked back from what the charts rendered. It sets `setup.release`.
void AddRecoveredInstalls(const dump::ClusterDump& dump, setup::Setup& setup);

// The Helm release that an object of the scale-set chart is of.
kube::Key ReleaseKeyOf(const kube::Object& object);

}  // namespace arcsim::diagnose
