#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "sim/commands/calibrate/replay.h"
#include "sim/commands/calibrate/timing.h"

// Fits timings to recorded waits. Jobs are sorted by what they wait for in the simulation, and each
// sort moves only one timing, which is part of that wait. So a queue at maxRunners, or a wait for a
// node, cannot lengthen a runner's start. Each round replays the jobs, and moves every timing by
// the gap that is left between its jobs' recorded and simulated waits.
namespace arcsim::calibrate {

struct FitOptions {
  // How many of the history's first jobs to fit to, and the indexes of those to leave out.
  std::size_t jobs = 0;
  std::set<std::size_t> left_out;
  // The names of the timings that have been measured.
  std::set<std::string> known;
  // Off if the scenario's limits are not the history's.
  bool fits_waits_at_limit = true;
  std::function<void(int done, int total)> progress;
};

struct FittedTiming {
  Timing timing = nullptr;
  StageTime time;
  reports::WaitCause cause = reports::WaitCause::kAssignment;
  std::size_t jobs = 0;
  // The other timings in those jobs' waits that are neither measured nor fitted.
  Strings stands_in_for;
};

// `baseline` is any replay of the history. Timings that are not fitted stay as they are in
// `timings`.
std::vector<FittedTiming> FitTimings(const sim::Scenario& scenario, const Timings& timings,
                                     const Replay& baseline, const FitOptions& options);

}  // namespace arcsim::calibrate
