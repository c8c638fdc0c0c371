#pragma once

#include "reports/bench/bench_results.h"
#include "sim/commands/common/job_run.h"

namespace arcsim::sim {

struct TrialOptions {
  Duration warm_up{};
  JobRunOptions run;
};

// Plays a scenario, waits for all its jobs to finish, and fills in all of `measured` but its
// result.
Outcome RunTrial(Scenario scenario, const TrialOptions& options, reports::BenchRun& measured);

}  // namespace arcsim::sim
