#pragma once

#include <optional>

#include "sim/scenario/scenario.h"

// How a scenario that was written for virtual time is made bearable on the real clock.
namespace arcsim::exec {

// For the timings that a scenario does not give.
Timings ShortTimings();

struct Paced {
  sim::Scenario scenario;
  // What a reader of its result should know.
  Strings notes;
};

// Sets the scenario's longest pause. If none is given, it is the shortest of a few with which the
// scenario still passes in simulation, if need be with the usual timings in place of the short
// ones.
Paced SetPace(sim::Scenario scenario, std::optional<Duration> longest_pause);

}  // namespace arcsim::exec
