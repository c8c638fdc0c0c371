#pragma once

#include <cstdint>
#include <optional>

#include "controller/listener/config.h"

namespace arcsim::listener {

// What one poll told the listener.
struct PollResult {
  // Nothing if the poll timed out with no message.
  std::optional<std::int64_t> assigned_jobs;
  int started = 0;
  int completed = 0;
};

struct Decision {
  std::int64_t assigned_jobs = 0;
  std::int64_t replicas = 0;
  // The controller removes surplus runners only when this is 0.
  std::int64_t patch_id = 0;
};

// Turns each poll into the next patch of the EphemeralRunnerSet.
class ReplicaCalculator {
 public:
  ReplicaCalculator(RunnerLimits limits, bool from_last_statistics)
      : limits_(limits), from_last_statistics_(from_last_statistics) {}

  Decision Next(const PollResult& poll);

 private:
  RunnerLimits limits_;
  bool from_last_statistics_;
  Decision last_{.replicas = -1};
  std::int64_t patches_ = -1;
};

}  // namespace arcsim::listener
