#include "sim/exec/pace.h"

#include <array>

#include <fmt/format.h>

#include "sim/scenario/simulate.h"

namespace arcsim::exec {
namespace {

constexpr std::array<Duration, 4> kLongestPauses = {10s, 30s, 90s, 5min};
// A scenario that cannot be shortened is played in full if it takes no longer than this.
constexpr Duration kLongestFullRun = 15min;
// How long a real process may take to get going on a busy machine. A simulated one takes no time.
constexpr Duration kSlowStart = 4s;

struct ShortDelay {
  Delay Timings::* timing;
  Duration length;
};

constexpr std::array<ShortDelay, 11> kShortDelays = {{
    // Longer than in simulation, so that even on a busy machine a controller has its own write in
    // its cache by the time of the reply. ARC does real damage when it reads a stale cache.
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

Paced WithUsualTimings(Paced paced) {
  const Timings usual;
  Timings& timings = paced.scenario.settings.world.timings;
  for (const auto& [timing, length] : kShortDelays) {
    if ((timings.*timing).Mean() == length) timings.*timing = usual.*timing;
  }
  paced.notes.emplace_back("it needs simulation's default timings");
  return paced;
}

// So that what lasts for a whole pause is still a finding.
Paced WithQuickFindings(Paced paced) {
  const Duration longest = paced.scenario.longest_pause / 2;
  sim::Thresholds& thresholds = paced.scenario.settings.thresholds;
  for (Duration* threshold : {&thresholds.stuck_finalizer, &thresholds.job_waiting,
                              &thresholds.dead_slot, &thresholds.leaked_registration}) {
    *threshold = std::min(*threshold, longest);
  }
  paced.notes.push_back("the findings' thresholds were shortened to " + FormatDuration(longest));
  return paced;
}

struct PassingForm {
  Paced paced;
  Duration length;
};

// The least changed form in which the scenario passes in simulation with this longest pause, if
// containers take `start_up` longer to start.
std::optional<PassingForm> FindPassingForm(sim::Scenario scenario, Duration longest_pause,
                                           Duration start_up) {
  scenario.longest_pause = longest_pause;
  const Paced plain = {std::move(scenario)};
  const Paced usual = WithUsualTimings(plain);
  for (const Paced& form : {plain, WithQuickFindings(plain), usual, WithQuickFindings(usual)}) {
    sim::Scenario played = form.scenario;
    Delay& container_start = played.settings.world.timings.container_start;
    if (start_up > 0s) container_start = container_start.Mean() + start_up;
    const reports::ScenarioResult result = sim::Simulate(played).result;
    if (result.verdict == reports::Verdict::kPassed) return PassingForm{form, result.virtual_time};
  }
  return std::nullopt;
}

}  // namespace

Timings ShortTimings() {
  Timings timings;
  for (const auto& [timing, length] : kShortDelays) timings.*timing = length;
  return timings;
}

Paced SetPace(sim::Scenario scenario, std::optional<Duration> longest_pause) {
  std::vector<Duration> pauses(kLongestPauses.begin(), kLongestPauses.end());
  if (longest_pause) pauses = {*longest_pause};
  for (const Duration start_up : {kSlowStart, Duration()}) {
    for (const Duration pause : pauses) {
      if (auto form = FindPassingForm(scenario, pause, start_up)) return std::move(form->paced);
    }
  }
  scenario.longest_pause = pauses.front();
  std::optional<PassingForm> in_full = FindPassingForm(scenario, sim::kLongestRun, 0s);
  if (!in_full) return {std::move(scenario), {"it fails in simulation too"}};
  if (!longest_pause && in_full->length <= kLongestFullRun) return std::move(in_full->paced);
  const Duration length = std::chrono::ceil<std::chrono::minutes>(in_full->length);
  return {std::move(scenario),
          {fmt::format("shortened, it fails in simulation too; `--exec-longest-pause none` plays "
                       "it in full, which takes about {}",
                       FormatDuration(length))}};
}

}  // namespace arcsim::exec
