#pragma once

#include "reports/bench/bench_results.h"
#include "sim/scenario/simulate.h"

namespace arcsim::sim {

struct TrialOptions {
  Duration warm_up{};
  // How long waiting jobs are waited for while none is running, once the last has come.
  Duration patience = 1h;
  SimulateOptions simulate{.keep_digest = false};
};

// Plays a scenario, goes on until its jobs have come and gone, and fills in what that measured.
Outcome RunTrial(Scenario scenario, const TrialOptions& options, reports::Figures& figures);

}  // namespace arcsim::sim
