#pragma once

#include <cstdint>
#include <optional>

#include "controller/listener/config.h"

namespace arcsim::listener {

// What one poll told the listener.
struct Batch {
  // Nothing if the poll ran out with no message.
  std::optional<std::int64_t> assigned_jobs;
  int started = 0;
  int completed = 0;
};

struct Decision {
  std::int64_t assigned_jobs = 0;
  std::int64_t replicas = 0;
  // Only 0 lets the controller remove surplus runners.
  std::int64_t patch_id = 0;
};

// Turns each poll into the next patch of the EphemeralRunnerSet.
class Target {
 public:
  Target(RunnerLimits limits, bool from_last_statistics)
      : limits_(limits), from_last_statistics_(from_last_statistics) {}

  Decision Next(const Batch& batch);

 private:
  RunnerLimits limits_;
  bool from_last_statistics_;
  Decision last_{.replicas = -1};
  std::int64_t patches_ = -1;
};

}  // namespace arcsim::listener
