#include "sim/commands/common/job_run.h"

#include <set>

#include "controller/names/kinds.h"
#include "sim/scenario/step_context.h"

namespace arcsim::sim {
namespace {

// How long ARC may take to remove the last jobs' runners, whose calls belong to those jobs.
constexpr Duration kLongestCleanUp = 10min;

// When a job was last running.
Time LastTimeBusy(const State& state, Time now) {
  Time last;
  for (const event::Job& job : state.jobs().All()) {
    if (job.started) last = std::max(last, job.completed.value_or(now));
  }
  return last;
}

void WaitForJobsToFinish(StepContext& context, Duration patience,
                         const std::function<bool()>& has_enough) {
  const auto wait_until = [&](Duration most, const std::function<bool()>& done) {
    const Duration deadline = context.elapsed() + most;
    while (!done() && !has_enough() && context.elapsed() < deadline)
      context.Wait(std::min<Duration>(1s, deadline - context.elapsed()));
  };
  const State& state = context.world().state();
  wait_until(kLongestRun, [&] { return !context.has_background_work(); });

  const auto all_ended = [&] { return state.jobs().unfinished().empty(); };
  const Clock& clock = context.world().clock();
  for (Time deadline = clock.Now() + patience;
       !all_ended() && !has_enough() && clock.Now() < deadline;) {
    wait_until(deadline - clock.Now(), all_ended);
    deadline = LastTimeBusy(state, clock.Now()) + patience;
  }

  std::set<std::string> used_runners;
  for (const event::Job& job : state.jobs().All()) {
    if (!job.completed) break;
    used_runners.insert(job.runner);
  }
  wait_until(kLongestCleanUp, [&] {
    return std::ranges::none_of(state.objects(names::kRunners.kind), [&](const auto& runner) {
      return used_runners.contains(runner.first.name);
    });
  });
}

}  // namespace

Outcome PlayUntilJobsEnd(Scenario scenario, const JobRunOptions& options,
                         const JobRunHooks& hooks) {
  scenario.steps.push_back({.location = {scenario.file},
                            .verb = "waiting for the jobs",
                            .action = [&](StepContext& context, kube::Client& /*client*/) {
                              WaitForJobsToFinish(context, options.patience, hooks.has_enough);
                              return Status();
                            }});
  StepContext* begun = nullptr;
  DoFirst(scenario, [&](StepContext& context, kube::Client& /*client*/) {
    begun = &context;
    hooks.begin(context);
    return Status();
  });
  SimulateOptions simulate = options.simulate;
  simulate.after_steps = [&](World& /*world*/, const reports::ScenarioResult& /*result*/) {
    if (begun != nullptr) hooks.end(*begun);
  };
  return options.play(scenario, simulate);
}

void DoFirst(Scenario& scenario, Action work) {
  Action& first = scenario.steps.front().action;
  first = [work = std::move(work), first](StepContext& context, kube::Client& client) -> Status {
    ARCSIM_TRY(work(context, client));
    return first(context, client);
  };
}

void Skip(Step& step) {
  step.action = [](StepContext& /*context*/, kube::Client& /*client*/) { return Status(); };
  step.error.reset();
}

}  // namespace arcsim::sim
