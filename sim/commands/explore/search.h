#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "reports/shard.h"
#include "sim/commands/explore/failed_check.h"
#include "sim/commands/explore/trial.h"

namespace arcsim::explore {

struct SearchOptions {
  std::size_t runs = 0;
  // Of those, only this part is played.
  reports::Shard shard;
  // Wall time after which no further run starts.
  std::optional<Duration> budget;
  int threads = 1;
  // Whether a trial always plays the same way. With real programs it does not, so a failure is
  // played again before it is believed.
  bool repeatable = true;
  // Called with the runs done and the causes found so far.
  std::function<void(std::size_t runs, std::size_t causes)> progress;
  // Once it is set, runs in hand do not count, and failures are shrunk no further.
  const std::atomic<bool>* interrupted = nullptr;
};

// How many times a failure that need not repeat is played again.
inline constexpr int kReplays = 3;

// The runs that failed with one signature.
struct FailureGroup {
  std::size_t runs = 0;
  // The first of them, shrunk, and how that fails.
  Trial trial;
  FailedCheck check;
  // In how many of kReplays the trial failed so again. It is unset where trials are repeatable.
  std::optional<int> recurred;
  std::size_t first_run = 0;
};

// A run in which arcsim itself went wrong, or that did not repeat exactly.
struct InternalError {
  Trial trial;
  std::string what;
  std::size_t run = 0;
};

struct SearchResult {
  std::size_t runs = 0;
  // Runs that a fault kept from doing one of the script's own steps. They show nothing.
  std::size_t inconclusive = 0;
  // In the order of their first runs.
  std::vector<FailureGroup> groups;
  // Failures that never recurred. They are not shrunk.
  std::vector<FailureGroup> unconfirmed;
  std::vector<InternalError> internal_errors;
};

using TrialOfRun = std::function<Trial(std::size_t run)>;
using PlayTrial = std::function<reports::ScenarioResult(const Trial&)>;

// Plays the trial that `trial_of` gives for each run's number, from 0. It calls both functions from
// several threads, and its result does not depend on how many.
SearchResult Search(const TrialOfRun& trial_of, const PlayTrial& play,
                    const SearchOptions& options);

}  // namespace arcsim::explore
