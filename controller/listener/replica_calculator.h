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
  // From 0.9.1, the controller removes surplus runners only when this is 0.
  std::int64_t patch_id = 0;
};

// Turns each poll into the next patch of the EphemeralRunnerSet.
class ReplicaCalculator {
 public:
  ReplicaCalculator(RunnerLimits limits, const releases::ListenerTraits& traits)
      : limits_(limits), traits_(traits) {}

  // Nothing if there is to be no patch.
  std::optional<Decision> Next(const PollResult& poll);

 private:
  RunnerLimits limits_;
  releases::ListenerTraits traits_;
  Decision last_{.replicas = -1};
  std::int64_t patches_ = -1;
};

}  // namespace arcsim::listener
