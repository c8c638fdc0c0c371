#pragma once

#include <functional>
#include <optional>

#include "reports/calibration.h"
#include "sim/dump/cluster_dump.h"
#include "sim/scenario/scenario.h"

namespace arcsim::calibrate {

// Fewer jobs with recorded waits than this are refused.
inline constexpr std::size_t kLeastJobs = 30;

struct Options {
  std::optional<dump::ClusterDump> dump;
  // The scenario's `timings` as it writes them, to repeat those that stay.
  Json written_timings;
  // The fit sees the first two thirds of the history, but no more jobs than this.
  std::size_t most_fitted_jobs = 1'000;
  std::function<void(int done, int total)> progress;
};

// Throws InputError if the scenario has too little history, or cannot be played.
reports::Calibration Calibrate(sim::Scenario scenario, const Options& options);

}  // namespace arcsim::calibrate
