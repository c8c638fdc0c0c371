#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "sim/workload/cell_formats.h"

namespace arcsim::sim {

struct PastJob {
  int line = 0;
  Time queued;
  // Nothing if the file does not say, as when the job had not ended.
  std::optional<Duration> duration;
  Strings labels;
  bool failed = false;
  // From being queued to being started, if the file says.
  std::optional<Duration> wait;
  // The name of the runner that took it, which is that of its pod, if the file says.
  std::string runner;
};

struct JobHistory {
  // In the order in which they were queued.
  std::vector<PastJob> jobs;
  // Those that were left out: they were skipped, never had a runner, or were
  // carried over from an earlier attempt.
  std::size_t never_ran = 0;
};

// Reads CSV, or JSON from GitHub's "list jobs for a workflow run" API; docs/bench.md has the
// forms. Rows with the same id and time count once. Without an `order`, the file's own
// dates must show theirs. Throws InputError, naming `file`.
JobHistory ParseJobHistory(std::string_view bytes, const std::string& file,
                           std::optional<DateOrder> order = std::nullopt);

}  // namespace arcsim::sim
