#include "sim/scenario/job_waits.h"

#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/runtime/clock.h"
#include "core/runtime/random.h"

namespace arcsim::sim {
namespace {

TEST(WaitsProperties, PercentilesAreTheNearestRanksOfAllTheWaitsSorted) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Time now = VirtualClock::kEpoch + 200s;
    JobWaits waits;
    std::map<std::int64_t, double> model;
    for (int change = 0; change < 80; ++change) {
      event::Job job{.id = static_cast<std::int64_t>(random.Below(40)),
                     .queued = now - 1s * random.Below(100)};
      if (random.Below(2) == 0) job.started = job.queued + (now - job.queued) / 2;
      const bool included = random.Below(5) > 0;
      waits.Update(job, included);
      model.erase(job.id);
      if (included) model[job.id] = ToSeconds(job.started.value_or(now) - job.queued);
      if (model.empty()) continue;

      std::vector<double> sorted;
      sorted.reserve(model.size());
      for (const auto& [id, wait] : model) sorted.push_back(wait);
      std::ranges::sort(sorted);
      const auto rank = [&](double percent) {
        return sorted[static_cast<std::size_t>(
                          std::ceil(percent * static_cast<double>(sorted.size()) / 100)) -
                      1];
      };
      const Json expected = {
          {"p50", rank(50)}, {"p95", rank(95)}, {"p99", rank(99)}, {"max", sorted.back()}};
      RC_ASSERT(Dump(waits.Percentiles(now)) == Dump(expected));
    }
  }));
}

}  // namespace
}  // namespace arcsim::sim
