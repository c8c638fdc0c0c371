#include "sim/scenario/metric_counter.h"

#include <deque>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/runtime/await.h"
#include "sim/scenario/testing.h"
#include "sim/world/metrics.h"

namespace arcsim::sim {
namespace {

// The checks are `until` steps, so that the scenario reads their patterns and passes either way.
constexpr std::string_view kWithMetrics = R"(
arc: {}
steps:
  - install:
      chart: controller
      values:
        metrics: {{controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - until: {{metrics: {{}}, all: {{value: 0}}, within: 1ms}}
  - until: {{metrics: {{name: gha_assigned_jobs, value: {{$gt: 1}}}}, within: 1ms}}
  - until: {{metrics: {{labels: {{le: "+Inf", job_name: build}}}}, all: {{value: 1}}, within: 1ms}}
  - until: {{metrics: {{name: {{$regex: _sum$}}, pod: {{$contains: listener}}}}, within: 1ms}}
  - install: {{chart: scale-set, name: linux}}
)";

void CompareWithScrapes(World& world, const Scenario& scenario) {
  const Saved saved;
  std::deque<MetricCounter> counters;
  for (const Expectation& check : scenario.expectations) {
    counters.emplace_back(world.cluster(), check.filter.pattern, check.all, saved,
                          [](const std::vector<Json>&) {});
  }
  std::vector<std::int64_t> most(counters.size());
  const auto compare_for = [&](Duration duration) {
    for (const Time end = world.clock().Now() + duration; world.clock().Now() < end;) {
      world.clock().Step(end);
      const std::vector<Json> samples =
          RunToCompletion(world.clock(), ScrapeMetrics(world.cluster()));
      for (std::size_t i = 0; i < counters.size(); ++i) {
        const Expectation& check = scenario.expectations[i];
        MetricCounter::Counts scraped;
        for (const Json& sample : samples) {
          scraped.selected += check.filter.pattern.Matches(sample) ? 1 : 0;
          scraped.failing +=
              check.filter.pattern.Matches(sample) && !check.all.Matches(sample) ? 1 : 0;
        }
        const MetricCounter::Counts counted = counters[i].Count().value();
        ASSERT_EQ(std::pair(counted.selected, counted.failing),
                  std::pair(scraped.selected, scraped.failing))
            << i;
        most[i] = std::max(most[i], counted.selected);
      }
    }
  };
  for (int job = 0; job < 2; ++job) world.github().Queue({.runs_on = {"linux"}, .duration = 10s});
  compare_for(2min);
  // A program that starts again has forgotten its series.
  for (const cluster::PodEndpoint& open : world.cluster().Endpoints())
    world.cluster().Strike(open.pod, cluster::PodFault::kCrash);
  compare_for(1min);
  EXPECT_EQ(std::ranges::count(most, 0), 0) << "a pattern never selected anything";
}

TEST(MetricCounterTest, CountsWhatAScrapeFindsAtEveryInstant) {
  // The older release makes new series for every job.
  for (const char* release : {"0.9.3", "latest"}) {
    const Scenario scenario = testing::ScenarioOf(fmt::format(kWithMetrics, release));
    const auto compare = [&](World& world, const reports::ScenarioResult& /*result*/) {
      CompareWithScrapes(world, scenario);
    };
    EXPECT_EQ(Simulate(scenario, {.after_steps = compare}).result.verdict,
              reports::Verdict::kPassed);
  }
}

}  // namespace
}  // namespace arcsim::sim
