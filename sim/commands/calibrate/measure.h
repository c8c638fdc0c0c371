#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/commands/calibrate/replay.h"
#include "sim/commands/calibrate/timing.h"
#include "sim/dump/cluster_dump.h"

namespace arcsim::calibrate {

// In seconds. A stage that is shorter seldom crosses from one whole second to the next.
inline constexpr double kShortestMeasurable = 0.25;

struct MeasuredTiming {
  StageTime time;
  std::size_t samples = 0;
};

struct Measurements {
  // By the timing's name. It has only those of which the dump shows enough.
  std::map<std::string, MeasuredTiming> timings;
  // How many new nodes runner pods waited for.
  std::size_t new_nodes = 0;
  bool has_events = false;
};

// Measures the stages of runner pods' starts. The history's jobs are matched to pods by the name of
// their runner.
Measurements Measure(const dump::ClusterDump& dump, const Replay& history);

}  // namespace arcsim::calibrate
