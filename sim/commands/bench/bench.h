#pragma once

#include <functional>

#include "reports/bench/sweep_runs.h"
#include "reports/shard.h"
#include "sim/commands/bench/sweep.h"
#include "sim/commands/bench/trial.h"

namespace arcsim::sim {

struct BenchOptions {
  // Every point is run with its scenario's seed and those that follow it.
  int seeds = 1;
  int threads = 1;
  // Only this part of the runs is played.
  reports::Shard shard;
  TrialOptions trial;
  // Called after each run, one call at a time.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

// Plays the sweep. The caller fills in the result's objectives and cost.
reports::SweepRuns RunBench(const SweepPlan& plan, const BenchOptions& options);

}  // namespace arcsim::sim
