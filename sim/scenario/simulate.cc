#include "sim/scenario/simulate.h"

#include <fmt/format.h>

#include "reports/run_account.h"
#include "sim/history/digest.h"
#include "sim/history/timeline_recorder.h"
#include "sim/history/trace_lines.h"
#include "sim/scenario/interruption.h"
#include "sim/scenario/playback.h"

namespace arcsim::sim {
namespace {

constexpr int kTraceFormat = 1;

std::string TraceHeader(const Scenario& scenario) {
  return Dump({{"event", "scenario"},
               {"format", kTraceFormat},
               {"file", scenario.file},
               {"name", scenario.settings.name},
               {"variant", scenario.variant},
               {"arc", scenario.settings.arc},
               {"seed", scenario.settings.world.seed}}) +
         '\n';
}

bool IsInterrupted(const SimulateOptions& options) {
  return options.interrupted != nullptr && *options.interrupted;
}

void PlayObserved(Clock& clock, const Scenario& scenario, const SimulateOptions& options,
                  Outcome& outcome) {
  Trace trace(clock);
  // Declared before the observers, since the world's own end is no part of the run.
  std::optional<Playback> playback;

  if (options.keep_trace) outcome.trace = TraceHeader(scenario);
  const Time start = clock.Now();
  const Trace::Subscription observer = trace.Subscribe([&](Time now, const event::Any& happened) {
    if (options.keep_trace)
      outcome.trace.append(Dump(TraceLine(now - start, happened))).push_back('\n');
    if (options.observe) options.observe(now, happened);
  });
  const Trace::Subscription interrupter = options.interrupted != nullptr
                                              ? InterruptWhenSet(clock, trace, *options.interrupted)
                                              : nullptr;
  std::optional<Digest> digest;
  if (options.keep_digest) digest.emplace(trace);
  std::optional<TimelineRecorder> recorder;
  if (options.keep_timeline || options.keep_account) recorder.emplace(trace);

  playback.emplace(clock, trace, scenario, options.keep_finding_history);
  outcome.result = playback->Play();
  if (options.after_steps) {
    playback->Guard(outcome.result,
                    [&] { options.after_steps(playback->world(), outcome.result); });
  }
  if (digest) outcome.result.digest = digest->Hex();
  if (!recorder) return;
  const reports::Timeline timeline = recorder->Finish(clock.Now());
  if (options.keep_timeline) outcome.timeline = reports::PackTimeline(timeline);
  if (options.keep_account)
    outcome.account = reports::ShowRunAccount(timeline, playback->world().state().custom_kinds());
}

}  // namespace

// With every delay set to 0, all of a large burst of jobs can rightly happen in one instant.
std::uint64_t SpinLimit(const Scenario& scenario) { return 500'000 + 2'000 * scenario.jobs; }

Outcome Simulate(const Scenario& scenario, const SimulateOptions& options) {
  VirtualClock clock;
  clock.set_spin_limit(SpinLimit(scenario));
  return SimulateOn(clock, scenario, options);
}

Outcome SimulateOn(Clock& clock, const Scenario& scenario, const SimulateOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  Outcome outcome{.result = BlankResult(scenario)};
  try {
    if (!IsInterrupted(options)) PlayObserved(clock, scenario, options, outcome);
  } catch (const std::exception& error) {
    outcome.result.verdict = reports::Verdict::kFailed;
    outcome.result.internal_error = true;
    outcome.result.failures.push_back(
        {.location = {scenario.file},
         .message = fmt::format("this is a bug in arcsim, not in the scenario: {}", error.what())});
  }
  // Ctrl-C reaches helm too, so even a run that came to an end may have been spoilt by it.
  if (IsInterrupted(options)) {
    return {.result = BlankResult(scenario), .trace = std::move(outcome.trace), .finished = false};
  }
  outcome.result.wall_time = std::chrono::steady_clock::now() - started;
  return outcome;
}

}  // namespace arcsim::sim
