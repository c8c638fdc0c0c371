#pragma once

#include <functional>
#include <optional>

#include "sim/commands/explore/failed_check.h"
#include "sim/commands/explore/trial.h"

namespace arcsim::explore {

struct SearchOptions {
  std::size_t runs = 0;
  // Wall time after which no further run starts.
  std::optional<Duration> budget;
  int threads = 1;
  // Called with the runs done and the causes found so far.
  std::function<void(std::size_t runs, std::size_t causes)> progress;
};

// The runs that failed with one signature.
struct FailureGroup {
  std::size_t runs = 0;
  // The first of them, shrunk, and how that fails.
  Trial trial;
  FailedCheck check;
};

struct SearchResult {
  std::size_t runs = 0;
  // Runs that a fault kept from doing one of the script's own steps. They show nothing.
  std::size_t inconclusive = 0;
  // In the order of their first runs.
  std::vector<FailureGroup> groups;
  // Runs in which arcsim itself went wrong, or that did not repeat exactly.
  std::vector<std::pair<Trial, std::string>> internal_errors;
};

using PlayTrial = std::function<reports::ScenarioResult(const Trial&)>;

// Plays the trial that `trial_of` gives for each run's number, from 0. It calls both functions from
// several threads, and its result does not depend on how many.
SearchResult Search(const std::function<Trial(std::size_t)>& trial_of, const PlayTrial& play,
                    const SearchOptions& options);

}  // namespace arcsim::explore
