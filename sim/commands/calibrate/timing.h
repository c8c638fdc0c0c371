#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/runtime/timings.h"

namespace arcsim::calibrate {

using Timing = Delay Timings::*;

// Its key in a scenario.
const std::string& NameOf(Timing timing);

// How long a stage takes, as a log-normal delay in seconds.
struct StageTime {
  // Both round it as it is printed, so that what is checked is what the user gets.
  Delay ToDelay() const;
  Json ToJson() const;

  double median = 0;
  double p95 = 0;
};

// The mean of the values between two quantiles, each from 0 to 1. Unlike one percentile, it moves
// smoothly when the values are whole seconds. There must be a value.
double MeanBetween(std::vector<double> values, double low, double high);

}  // namespace arcsim::calibrate
