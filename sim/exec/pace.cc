#include "sim/exec/pace.h"

#include <array>

#include <fmt/format.h>

#include "sim/scenario/simulate.h"

namespace arcsim::exec {
namespace {

constexpr std::array<Duration, 4> kLongestPauses = {10s, 30s, 90s, 5min};

bool PassesWith(sim::Scenario& scenario, Duration longest_pause) {
  scenario.longest_pause = longest_pause;
  return sim::Simulate(scenario).result.verdict == reports::Verdict::kPassed;
}

}  // namespace

// Those of the API server are short as they are, and their ratio decides how stale a cache can be.
Timings ShortTimings() {
  return {.github_request = 20ms,
          .assign = 200ms,
          .schedule = 10ms,
          .node_provision = 3s,
          .image_pull = 200ms,
          .container_start = 200ms,
          .runner_connect = 500ms,
          .runner_exit = 500ms,
          .termination = 100ms};
}

Paced SetPace(sim::Scenario scenario, std::optional<Duration> longest_pause) {
  if (longest_pause) {
    scenario.longest_pause = *longest_pause;
    return {std::move(scenario)};
  }
  for (const Duration pause : kLongestPauses) {
    if (PassesWith(scenario, pause)) return {std::move(scenario)};
  }
  const bool needs_time = PassesWith(scenario, sim::kLongestRun);
  scenario.longest_pause = kLongestPauses.front();
  return {std::move(scenario),
          {needs_time ? fmt::format("in simulation too, it fails unless pauses may last over {}; "
                                    "allow that with --exec-longest-pause",
                                    FormatDuration(kLongestPauses.back()))
                      : "with these timings it fails in simulation too"}};
}

}  // namespace arcsim::exec
