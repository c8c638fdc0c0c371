#pragma once

#include <functional>

#include "reports/bench/bench_results.h"
#include "sim/commands/bench/sweep.h"
#include "sim/commands/bench/trial.h"

namespace arcsim::sim {

struct BenchOptions {
  // Every point is run with its scenario's seed and those that follow it.
  int seeds = 1;
  int threads = 1;
  TrialOptions trial;
  // Called after each run, one call at a time.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

// The results have no objectives yet. Throws InputError if a run finds the scenario to be bad
// input, or has no job to measure.
reports::BenchResults RunBench(const SweepPlan& plan, const BenchOptions& options);

}  // namespace arcsim::sim
