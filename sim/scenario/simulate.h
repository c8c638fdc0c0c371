#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "reports/results.h"
#include "sim/scenario/scenario.h"

namespace arcsim::sim {

class Playback;

struct SimulateOptions {
  bool keep_digest = true;
  bool keep_trace = false;
  bool keep_timeline = false;
  // Once it is set, from any thread, the scenario stops at its next event.
  const std::atomic<bool>* interrupted = nullptr;
};

struct Outcome {
  reports::ScenarioResult result;
  // JSON lines, if they were asked for.
  std::string trace;
  // What PackTimeline gave, if it was asked for.
  std::string timeline;
  // If not, the run was interrupted, and the result says only which scenario it is of.
  bool finished = true;
};

// Plays a scenario in virtual time. Even a fault of arcsim's own is in the result.
Outcome Simulate(const Scenario& scenario, const SimulateOptions& options = {});

// The same on any new clock. `prepare`, if given, is called just before the playing begins.
Outcome SimulateOn(Clock& clock, const Scenario& scenario, const SimulateOptions& options,
                   const std::function<void(Playback&)>& prepare = nullptr);

// Calls `work` for each index on `threads` threads, and `done` for each, one at a time, as it ends.
void RunInParallel(std::size_t count, int threads, const std::function<Outcome(std::size_t)>& work,
                   const std::function<void(std::size_t, Outcome)>& done);

}  // namespace arcsim::sim
