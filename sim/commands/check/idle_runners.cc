#include "sim/commands/check/idle_runners.h"

#include <algorithm>

#include <fmt/format.h>

namespace arcsim::check {
namespace {

constexpr std::int64_t kMostIdleRunners = 500;

// Of values or a spec. One that is above maxRunners is a mistake to be reported, and is left alone.
std::int64_t IdleRunnersOf(const Json& settings) {
  const std::int64_t min = Int(settings, "minRunners");
  const bool is_too_high =
      At(settings, "maxRunners").is_number() && min > Int(settings, "maxRunners");
  return is_too_high ? 0 : min;
}

}  // namespace

void LimitIdleRunners(setup::Setup& setup) {
  std::vector<std::int64_t> counts;
  for (const kube::Object& object : setup::ObjectsOf(setup)) {
    if (setup::IsScaleSet(object)) counts.push_back(IdleRunnersOf(object.spec()));
  }
  const auto total_at = [&](std::int64_t limit) {
    std::int64_t total = 0;
    for (const std::int64_t count : counts) total += std::min(count, limit);
    return total;
  };
  if (total_at(kMostIdleRunners + 1) <= kMostIdleRunners) return;
  std::int64_t limit = kMostIdleRunners;
  while (limit > 1 && total_at(limit) > kMostIdleRunners) --limit;

  for (setup::Install& chart : setup.charts) {
    if (chart.chart == charts::Chart::kScaleSet && IdleRunnersOf(chart.values) > limit)
      chart.values["minRunners"] = limit;
  }
  for (SharedJson& manifest : setup.manifests) {
    const kube::Object object(manifest);
    if (!setup::IsScaleSet(object) || IdleRunnersOf(object.spec()) <= limit) continue;
    Json lowered = *manifest;
    lowered["spec"]["minRunners"] = limit;
    manifest = Share(std::move(lowered));
  }
  setup.notes.push_back(
      fmt::format("minRunners add up to more than {}, so each is played as at most {}; whether "
                  "quotas and GitHub's limits allow for the rest is not checked",
                  kMostIdleRunners, limit));
}

}  // namespace arcsim::check
