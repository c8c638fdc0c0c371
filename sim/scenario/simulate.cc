#include "sim/scenario/simulate.h"

#include <atomic>
#include <future>
#include <mutex>

#include <fmt/format.h>

#include "sim/history/trace_lines.h"
#include "sim/scenario/playback.h"

namespace arcsim::sim {
namespace {

constexpr int kTraceFormat = 1;

// With every delay set to 0, all of a large burst of jobs can rightly happen in one instant.
std::uint64_t SpinLimit(const Scenario& scenario) { return 500'000 + 2'000 * scenario.jobs; }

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

}  // namespace

Outcome Simulate(const Scenario& scenario, bool keep_trace) {
  const auto started = std::chrono::steady_clock::now();
  Outcome outcome{.result = BlankResult(scenario)};
  try {
    VirtualClock clock;
    clock.set_spin_limit(SpinLimit(scenario));
    Trace trace(clock);
    Trace::Subscription writer;
    if (keep_trace) {
      outcome.trace = TraceHeader(scenario);
      writer = trace.Subscribe([&](Time now, const event::Any& happened) {
        outcome.trace.append(Dump(TraceLine(now - VirtualClock::kEpoch, happened))).push_back('\n');
      });
    }
    Playback playback(clock, trace, scenario);
    outcome.result = playback.Play();
    // The world's own end is no part of the run.
    writer.reset();
  } catch (const std::exception& error) {
    outcome.result.verdict = reports::Verdict::kFailed;
    outcome.result.internal_error = true;
    outcome.result.failures.push_back(
        {.location = {scenario.file},
         .message = fmt::format("this is a bug in arcsim, not in the scenario: {}", error.what())});
  }
  outcome.result.wall_time = std::chrono::steady_clock::now() - started;
  return outcome;
}

void RunInParallel(std::size_t count, int threads, const std::function<Outcome(std::size_t)>& work,
                   const std::function<void(std::size_t, Outcome)>& done) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto worker = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      Outcome outcome = work(index);
      const std::lock_guard lock(reporting);
      done(index, std::move(outcome));
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
    others.push_back(std::async(std::launch::async, worker));
  }
  worker();
  for (std::future<void>& other : others) other.get();
}

}  // namespace arcsim::sim
