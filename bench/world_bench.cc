#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"

namespace arcsim::bench {
namespace {

// Plays a scenario that must pass, and reports the CPU time for each of its `count` items.
void PlayRepeatedly(benchmark::State& state, const std::string& yaml, const std::string& item,
                    std::int64_t count) {
  sim::FileCache files;
  const sim::Scenario scenario =
      sim::LoadScenario(sim::ParseScenarioText(yaml, "benchmark.yaml"), {}, files).front();
  while (state.KeepRunning()) {
    ARCSIM_CHECK(sim::Simulate(scenario).result.verdict == reports::Verdict::kPassed);
  }
  state.counters["per_" + item] = {
      static_cast<double>(count),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// A new world, ARC's installation, and this many jobs from their queueing to their runners'
// removal.
void WholeJobs(benchmark::State& state) {
  constexpr std::string_view kScenario = R"(
    steps:
      - install: {{chart: controller}}
      - install: {{chart: scale-set, name: linux}}
      - jobs: {{runsOn: linux, count: {0}, rate: 1/s, duration: 1m}}
      - expect: {{jobs: {{result: succeeded}}, count: {0}, within: 1d}}
      - expect: {{objects: {{kind: EphemeralRunner}}, count: 0, within: 10m}}
  )";
  PlayRepeatedly(state, fmt::format(kScenario, state.range()), "job", state.range());
}
BENCHMARK(WholeJobs)->Arg(1)->Arg(3'000)->Unit(benchmark::kMillisecond);

// From no runners to this many online.
void ScaleUp(benchmark::State& state) {
  constexpr std::string_view kScenario = R"(
    steps:
      - install: {{chart: controller}}
      - install: {{chart: scale-set, values: {{minRunners: {0}}}}}
      - expect: {{runners: {{online: true}}, count: {0}, within: 1d}}
  )";
  PlayRepeatedly(state, fmt::format(kScenario, state.range()), "runner", state.range());
}
BENCHMARK(ScaleUp)->Arg(100)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace arcsim::bench
