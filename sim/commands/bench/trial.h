#pragma once

#include "reports/bench/bench_results.h"
#include "sim/scenario/simulate.h"

namespace arcsim::sim {

struct TrialOptions {
  Duration warm_up{};
  // Once all jobs are queued, the run gives up on those that wait if none has run for this long.
  Duration patience = 1h;
  Player play = Simulate;
  SimulateOptions simulate{.keep_digest = false};
};

// Plays a scenario, waits for all its jobs to finish, and fills in the figures.
Outcome RunTrial(Scenario scenario, const TrialOptions& options, reports::Figures& figures);

}  // namespace arcsim::sim
