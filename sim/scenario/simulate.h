#pragma once

#include <functional>
#include <string>

#include "reports/results.h"
#include "sim/scenario/scenario.h"

namespace arcsim::sim {

struct Outcome {
  reports::ScenarioResult result;
  // JSON lines, if they were asked for.
  std::string trace;
};

// Plays a scenario in virtual time. Even a fault of arcsim's own is in the result.
Outcome Simulate(const Scenario& scenario, bool keep_trace = false);

// Calls `work` for each index on `threads` threads, and `done` for each, one at a time, as it ends.
void RunInParallel(std::size_t count, int threads, const std::function<Outcome(std::size_t)>& work,
                   const std::function<void(std::size_t, Outcome)>& done);

}  // namespace arcsim::sim
