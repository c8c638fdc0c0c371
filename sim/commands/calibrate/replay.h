#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/calibration.h"
#include "sim/scenario/scenario.h"
#include "sim/workload/job_history.h"

namespace arcsim::calibrate {

// A job of the history, and what became of it in one run.
struct ReplayedJob {
  // Whether it has both a recorded and a simulated wait.
  bool IsComparable() const { return past.wait && wait; }

  sim::PastJob past;
  std::string scale_set;
  // Nothing if it never started.
  std::optional<Duration> wait;
  reports::WaitCause cause = reports::WaitCause::kLimit;
  // Of the jobs that waited for a new node or an image, whether it was for the node.
  bool waited_for_node = false;
  // The node, if its pod had to wait there for the image.
  std::string pulled_on;
};

struct RunnerLimits {
  std::int64_t min = 0;
  std::optional<std::int64_t> max;
};

struct Replay {
  // In the order in which they were queued.
  std::vector<ReplayedJob> jobs;
  // The loosest that each scale set had, by its name in GitHub.
  std::map<std::string, RunnerLimits> limits;
  bool added_nodes = false;
  bool claimed_volumes = false;
  Strings notes;
};

// Plays the scenario with other timings, and with its seed moved on by `seed_offset`, until the
// first `jobs` of its history have started. Throws InputError if a step fails.
Replay PlayHistory(sim::Scenario scenario, const Timings& timings, std::uint64_t seed_offset,
                   std::size_t jobs = std::numeric_limits<std::size_t>::max());

}  // namespace arcsim::calibrate
