#include "sim/commands/bench/trial.h"

#include <set>

#include "controller/names/kinds.h"
#include "sim/commands/bench/meter.h"
#include "sim/scenario/step_context.h"

namespace arcsim::sim {
namespace {

// How long ARC may take to remove the last jobs' runners, whose calls belong to those jobs.
constexpr Duration kLongestCleanUp = 10min;

void WaitUntil(StepContext& context, Duration most, const std::function<bool()>& done) {
  const Duration deadline = context.elapsed() + most;
  while (!done() && context.elapsed() < deadline)
    context.Wait(std::min<Duration>(1s, deadline - context.elapsed()));
}

// When a job was last running.
Time LastTimeBusy(const State& state, Time now) {
  Time last;
  for (const auto& [id, job] : state.jobs()) {
    if (job.started) last = std::max(last, job.completed.value_or(now));
  }
  return last;
}

void WaitForJobsToFinish(StepContext& context, Duration patience) {
  const State& state = context.world().state();
  WaitUntil(context, kLongestRun, [&] { return !context.has_background_work(); });

  std::set<std::string> used_runners;
  auto first_unfinished = state.jobs().begin();
  const auto all_ended = [&] {
    for (; first_unfinished != state.jobs().end() && first_unfinished->second.completed;
         ++first_unfinished) {
      used_runners.insert(first_unfinished->second.runner);
    }
    return first_unfinished == state.jobs().end();
  };
  const Clock& clock = context.world().clock();
  for (Time deadline = clock.Now() + patience; !all_ended() && clock.Now() < deadline;) {
    WaitUntil(context, deadline - clock.Now(), all_ended);
    deadline = LastTimeBusy(state, clock.Now()) + patience;
  }

  WaitUntil(context, kLongestCleanUp, [&] {
    return std::ranges::none_of(state.objects(names::kRunners.kind), [&](const auto& runner) {
      return used_runners.contains(runner.first.name);
    });
  });
}

}  // namespace

Outcome RunTrial(Scenario scenario, const TrialOptions& options, reports::Figures& figures) {
  scenario.steps.push_back({.location = {scenario.file},
                            .verb = "waiting for the jobs",
                            .action = [&](StepContext& context, kube::Client& /*client*/) {
                              WaitForJobsToFinish(context, options.patience);
                              return Status();
                            }});
  std::optional<BenchMeter> meter;
  // The first step starts the meter. A new step would shift the indexes that `since` refers to.
  Action& first = scenario.steps.front().action;
  first = [&, action = first](StepContext& context, kube::Client& client) {
    World& world = context.world();
    meter.emplace(world.clock().Now(), world.trace(), world.state(), options.warm_up);
    return action(context, client);
  };
  Outcome outcome = options.play(scenario, options.simulate);
  if (meter) figures = meter->Read(outcome.result.virtual_time);
  return outcome;
}

}  // namespace arcsim::sim
