#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "fakes/github/job_spec.h"
#include "sim/input/node.h"
#include "sim/workload/job_history.h"

namespace arcsim::sim {

inline constexpr std::int64_t kMostJobs = 1'000'000;

// The jobs of one `jobs` step. It holds no state, so a scenario can be played side by side.
struct Workload {
  // The time until the job of this index comes, or nothing if it comes without a pause. `elapsed`
  // is when the one before it came.
  std::function<std::optional<Duration>(std::int64_t index, Duration elapsed, Random& random)> gap;
  std::function<github::JobSpec(std::int64_t index, Random& random)> job;
  // It ends at whichever of these it reaches first.
  std::int64_t count = 1;
  Duration lasts = kLongestRun;

  std::int64_t expected_count = 1;
  Duration mean_duration{};
  // For a replay, the job of each index as it was recorded.
  std::shared_ptr<const std::vector<PastJob>> history;
  // What a reader of the results should know of it.
  Strings notes;
};

// The JSON Schema of the value of a `jobs` step.
Json WorkloadSchema();

// Both read the value of a `jobs` step, and throw InputError. The second is for one with a `trace`,
// which is the file `history`.
Workload ReadWorkload(const Node& node);
Workload ReadReplay(const Node& node, const std::filesystem::path& history);

}  // namespace arcsim::sim
