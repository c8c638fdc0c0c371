#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// The waits that a history recorded, beside the simulated waits of the same jobs. They are in
// seconds.
struct RecordedWaits {
  struct Percentiles {
    double p50 = 0;
    double p95 = 0;
  };

  // Whether both simulated figures are within this share of the recorded ones, or within `seconds`.
  bool AreWithin(double share, double seconds) const;
  bool AreFarApart() const { return !AreWithin(0.3, 2); }

  std::size_t jobs = 0;
  Percentiles recorded;
  Percentiles simulated;
};

// The mean of each figure, as over seeds. Nothing if there are none.
std::optional<RecordedWaits> MeanOf(const std::vector<RecordedWaits>& all);

Json ToJson(const RecordedWaits& waits);
// As "waits of 40 replayed jobs: recorded p50 62.0s, ...".
std::string Show(const RecordedWaits& waits);
// What it means that they are far apart, and what to do.
std::string FarApartWarning();

}  // namespace arcsim::reports
