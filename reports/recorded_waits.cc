#include "reports/recorded_waits.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reports/counted.h"

namespace arcsim::reports {

bool RecordedWaits::AreWithin(double share, double seconds) const {
  const auto near = [&](double Percentiles::* figure) {
    return std::abs(simulated.*figure - recorded.*figure) <=
           std::max(seconds, share * (recorded.*figure));
  };
  return near(&Percentiles::p50) && near(&Percentiles::p95);
}

std::optional<RecordedWaits> MeanOf(const std::vector<RecordedWaits>& all) {
  if (all.empty()) return std::nullopt;
  const auto count = static_cast<double>(all.size());
  RecordedWaits mean{.jobs = all.front().jobs};
  for (const RecordedWaits& waits : all) {
    for (const auto side : {&RecordedWaits::recorded, &RecordedWaits::simulated}) {
      (mean.*side).p50 += (waits.*side).p50 / count;
      (mean.*side).p95 += (waits.*side).p95 / count;
    }
  }
  return mean;
}

Json ToJson(const RecordedWaits& waits) {
  return {{"jobs", waits.jobs},
          {"recorded", {{"p50", waits.recorded.p50}, {"p95", waits.recorded.p95}}},
          {"simulated", {{"p50", waits.simulated.p50}, {"p95", waits.simulated.p95}}},
          {"farApart", waits.AreFarApart()}};
}

std::string Show(const RecordedWaits& waits) {
  return fmt::format(
      "waits of {}: recorded p50 {:.1f}s, p95 {:.1f}s; simulated p50 {:.1f}s, p95 {:.1f}s",
      Counted(waits.jobs, "replayed job"), waits.recorded.p50, waits.recorded.p95,
      waits.simulated.p50, waits.simulated.p95);
}

std::string FarApartWarning() {
  return "the simulated waits are far from the recorded ones, so the scenario's runners, nodes or "
         "timings are not those that the history had; `arcsim calibrate` fits the timings";
}

}  // namespace arcsim::reports
