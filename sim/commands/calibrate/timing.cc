#include "sim/commands/calibrate/timing.h"

#include <algorithm>
#include <cmath>

#include "sim/scenario/timing_fields.h"

namespace arcsim::calibrate {
namespace {

Duration RoundForPrinting(double seconds) {
  const Duration unit = seconds < 1 ? 10ms : seconds < 60 ? 100ms : 1000ms;
  return unit * std::max<std::int64_t>(1, std::llround(seconds / ToSeconds(unit)));
}

}  // namespace

const std::string& NameOf(Timing timing) {
  return std::ranges::find(sim::TimingFields(), timing, &std::pair<std::string, Timing>::second)
      ->first;
}

Delay StageTime::ToDelay() const {
  return Delay::LogNormal(RoundForPrinting(median), RoundForPrinting(p95));
}

Json StageTime::ToJson() const {
  return {{"median", FormatDuration(RoundForPrinting(median))},
          {"p95", FormatDuration(RoundForPrinting(p95))}};
}

double MeanBetween(std::vector<double> values, double low, double high) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  double rank = 0;
  for (const double value : values) {
    sum += value * std::max(0.0, std::min(rank + 1, high * count) - std::max(rank, low * count));
    ++rank;
  }
  return sum / ((high - low) * count);
}

}  // namespace arcsim::calibrate
