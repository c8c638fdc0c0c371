#pragma once

#include <optional>

#include "sim/scenario/scenario.h"

// How a scenario that was written for virtual time is shortened to run in real time.
namespace arcsim::exec {

// For the timings that a scenario does not give.
Timings ShortTimings();

struct Paced {
  sim::Scenario scenario;
  // What a reader of its result should know.
  Strings notes;
};

// Sets the scenario's longest pause: if none is given, to the shortest of a few with which it still
// passes in simulation. If it passes in no other way, the findings' thresholds are shortened too,
// or simulation's default timings are restored.
Paced SetPace(sim::Scenario scenario, std::optional<Duration> longest_pause);

}  // namespace arcsim::exec
