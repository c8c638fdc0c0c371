#include "sim/exec/pace.h"

#include <array>

#include <fmt/format.h>

#include "sim/scenario/simulate.h"

namespace arcsim::exec {
namespace {

constexpr std::array<Duration, 4> kLongestPauses = {10s, 30s, 90s, 5min};
// A scenario that cannot be shortened is played in full if it takes no longer than this.
constexpr Duration kLongestFullRun = 15min;

struct ShortDelay {
  Delay Timings::* timing;
  Duration length;
};

constexpr std::array<ShortDelay, 11> kShortDelays = {{
    // Longer than in simulation, so that even on a busy machine a controller has digested the news
    // of its own write by the time of the reply. ARC does real damage when it reads a stale cache.
    {&Timings::kube_request, 40ms},
    {&Timings::watch, 1ms},
    {&Timings::github_request, 20ms},
    {&Timings::assign, 200ms},
    {&Timings::schedule, 10ms},
    {&Timings::node_provision, 3s},
    {&Timings::image_pull, 200ms},
    {&Timings::container_start, 200ms},
    {&Timings::runner_connect, 500ms},
    {&Timings::runner_exit, 500ms},
    {&Timings::termination, 100ms},
}};

sim::Scenario WithUsualTimings(sim::Scenario scenario) {
  const Timings usual;
  Timings& timings = scenario.settings.world.timings;
  for (const auto& [timing, length] : kShortDelays) {
    if ((timings.*timing).Mean() == length) timings.*timing = usual.*timing;
  }
  return scenario;
}

// How long it takes in simulation, if it passes.
std::optional<Duration> Rehearse(sim::Scenario& scenario, Duration longest_pause) {
  scenario.longest_pause = longest_pause;
  const reports::ScenarioResult result = sim::Simulate(scenario).result;
  if (result.verdict != reports::Verdict::kPassed) return std::nullopt;
  return result.virtual_time;
}

}  // namespace

Timings ShortTimings() {
  Timings timings;
  for (const auto& [timing, length] : kShortDelays) timings.*timing = length;
  return timings;
}

Paced SetPace(sim::Scenario scenario, std::optional<Duration> longest_pause) {
  if (longest_pause) {
    scenario.longest_pause = *longest_pause;
    return {std::move(scenario)};
  }
  Paced usual = {WithUsualTimings(scenario), {"it needs simulation's default timings"}};
  for (const Duration pause : kLongestPauses) {
    if (Rehearse(scenario, pause)) return {std::move(scenario)};
    if (Rehearse(usual.scenario, pause)) return usual;
  }
  const std::optional<Duration> in_full = Rehearse(usual.scenario, sim::kLongestRun);
  if (in_full && *in_full <= kLongestFullRun) return usual;
  scenario.longest_pause = kLongestPauses.front();
  if (!in_full) return {std::move(scenario), {"it fails in simulation too"}};
  return {std::move(scenario),
          {fmt::format("shortened, it fails in simulation too; `--exec-longest-pause none` plays "
                       "it in full, which takes about {}",
                       FormatDuration(std::chrono::round<std::chrono::minutes>(*in_full)))}};
}

}  // namespace arcsim::exec
