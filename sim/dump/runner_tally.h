#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "sim/dump/cluster_dump.h"

namespace arcsim::dump {

// The runners of one EphemeralRunnerSet.
struct RunnerTally {
  // Whether runners keep coming and going with no sign that any works.
  bool IsChurning() const;

  std::int64_t present = 0;
  // Whether one of those has a job, or has been running for longer than a failed start takes.
  bool any_healthy = false;
  // Those that Events show to have started in the last minutes and that have gone, and when each
  // did.
  std::map<std::string, Time> gone;
};

// For each runner set in the dump.
std::map<kube::Key, RunnerTally> TallyRunners(const ClusterDump& dump, Time taken);

}  // namespace arcsim::dump
