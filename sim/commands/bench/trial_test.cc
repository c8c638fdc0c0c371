#include "sim/commands/bench/trial.h"

#include <cmath>
#include <numeric>
#include <span>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "sim/history/latency.h"
#include "sim/scenario/playback.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kInstantNetwork = "kubeRequest: 0, watch: 0, githubRequest: 0";

// The cluster's timings are all different, so that a stage cannot pass for another.
Scenario WithFixedTimings(std::string_view values, std::string_view steps,
                          std::string_view network = kInstantNetwork) {
  return testing::ScenarioOf(fmt::format(R"(
timings: {{{}, assign: 5s, schedule: 3s, imagePull: 10s, containerStart: 4s, runnerConnect: 6s,
  runnerExit: 7s, termination: 1s}}
steps:
  - install: {{chart: controller}}
  - install: {{chart: scale-set, name: linux, values: {{{}}}}}
{})",
                                         network, values, steps));
}

reports::Figures Measure(const Scenario& scenario, const TrialOptions& options = {}) {
  reports::BenchRun run;
  const reports::ScenarioResult result = RunTrial(scenario, options, run).result;
  EXPECT_EQ(result.verdict, reports::Verdict::kPassed) << reports::ShowResult(result, false);
  return run.figures;
}

auto StagesAre(const std::array<double, reports::kLatencyStages.size()>& seconds) {
  return ::testing::Pointwise(::testing::DoubleNear(1e-6), seconds);
}

// A request takes effect halfway there and back.
//   listener:     the poll's reply 1, acknowledging it 2, the patch 0.1
//   runner set:   the watch 0.1, creating the runner 0.1
//   pod creation: the watch 0.1, reading two Secrets 0.4, the JIT config 2, writing its Secret 0.2
//                 and the status 0.2, creating the pod 0.1
TEST(StagesTest, OneJobOnAColdScaleSet) {
  const reports::Figures figures =
      Measure(WithFixedTimings("", R"(
  - wait: 2m
  - jobs: {runsOn: linux})",
                               "kubeRequest: 200ms, watch: 100ms, githubRequest: 2s"));
  EXPECT_THAT(figures.stage_means, StagesAre({0, 5, 3.1, 0.2, 3, 3, 14, 6}));
  EXPECT_DOUBLE_EQ(figures.max, 34.3);
}

// The first job starts at 28 and ends at 88, and its runner exits at 95. Only then can the second
// have a runner, whose image is already there.
TEST(StagesTest, AJobAtMaxRunnersWaitsForTheJobAndTheRunnerBeforeIt) {
  const reports::Figures figures = Measure(WithFixedTimings("maxRunners: 1", R"(
  - wait: 2m
  - jobs: {runsOn: linux, count: 2, duration: 1m})"));
  EXPECT_THAT(figures.stage_means, StagesAre({90 / 2.0, 5, 0, 0, 0, 3, (14 + 4) / 2.0, 6}));
  EXPECT_EQ(figures.p50, 28);
  EXPECT_EQ(figures.p95, 108);
  EXPECT_DOUBLE_EQ(figures.jobs_per_second, 2 / 108.0);
}

TEST(StagesTest, AnIdleRunnerLeavesOnlyTheAssignment) {
  const reports::Figures figures = Measure(WithFixedTimings("minRunners: 1", R"(
  - wait: 2m
  - jobs: {runsOn: linux})"));
  EXPECT_THAT(figures.stage_means, StagesAre({0, 5, 0, 0, 0, 0, 0, 0}));
}

TEST(StagesTest, WaitingForTheListenerToStartIsNotGitHubsTime) {
  const reports::Figures figures = Measure(WithFixedTimings("", "  - jobs: {runsOn: linux}"));
  // The controller takes 3 + 10 + 4 to start, and the listener, with the same image, 3 + 4.
  EXPECT_THAT(figures.stage_means, StagesAre({0, 0, 24, 0, 0, 3, 14, 6}));
}

// The runner set makes a runner each second, and the listener goes on patching meanwhile.
TEST(StagesTest, ASlowRunnerSetIsNotBlamedOnTheListener) {
  const reports::Figures figures = Measure(WithFixedTimings("", R"(
  - upgrade: {name: arc, values: {flags: {k8sClientRateLimiterQPS: 1, k8sClientRateLimiterBurst: 1}}}
  - wait: 5m
  - jobs: {runsOn: linux, every: 200ms, count: 20})"));
  EXPECT_EQ(figures.stage_means[2], 0);
  EXPECT_GT(figures.stage_means[3], 5);
}

TEST(StagesTest, EveryJobsStagesAddUpWhateverGoesWrong) {
  const Scenario scenario = testing::ScenarioOf(R"(
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 4}}
  - fault: {calls: {operation: jitConfig}, code: 500, times: 3}
  - fault: {pods: {namespace: arc-runners}, do: reject, times: 2}
  - jobs: {runsOn: linux, rate: 8/m, count: 20, duration: {mean: 20s}}
  - expect: {jobs: {state: completed}, count: 20, within: 1h})");
  VirtualClock clock;
  Trace trace(clock);
  const LatencyMeter meter(trace);
  std::vector<JobWait> waits;
  const auto subscription = trace.On<event::Job>([&](Time /*now*/, const event::Job& job) {
    if (job.state == event::JobState::kRunning) waits.push_back(meter.last_wait());
  });
  ASSERT_EQ(Playback(clock, trace, scenario).Play().verdict, reports::Verdict::kPassed);
  ASSERT_EQ(waits.size(), 20);
  for (const JobWait& wait : waits) {
    EXPECT_GE(std::ranges::min(wait.stages), Duration{});
    EXPECT_EQ(std::accumulate(wait.stages.begin(), wait.stages.end(), Duration{}), wait.total);
  }
}

// Jobs come at 0, 30m and 1h, and the last runner is gone 5 + 60 + 7 seconds later. Two runners are
// idle throughout, but for the 3 + 4 + 6 seconds that it takes to replace one.
TEST(TrialTest, CostsCoverTheTimeFromTheWarmUpToTheLastRunnersEnd) {
  const Scenario scenario = WithFixedTimings("minRunners: 2", R"(
  - wait: 2m
  - jobs: {runsOn: linux, every: 30m, count: 3})");
  const reports::Figures all = Measure(scenario);
  EXPECT_EQ(all.jobs, 3);
  EXPECT_NEAR(all.node_hours * 3600, 3672, 1);
  EXPECT_NEAR(all.idle_runner_hours * 3600, 2 * 3672 - 3 * 13, 2);

  const reports::Figures later = Measure(scenario, {.warm_up = 20min});
  EXPECT_EQ(later.jobs, 2);
  EXPECT_NEAR(later.node_hours * 3600, 2472, 1);
  EXPECT_NEAR(later.idle_runner_hours * 3600, 2 * 2472 - 2 * 13, 2);
}

// As above, the run lasts 3672 seconds, and each job's runner is busy for 60 of them.
TEST(TrialTest, CpuHoursAndMoneyAddUpOverTheGroupsAndRunnersAreCountedOverTime) {
  Scenario scenario = WithFixedTimings("", R"(
  - wait: 2m
  - jobs: {runsOn: linux, every: 30m, count: 3})");
  std::vector<cluster::NodeGroup>& groups = scenario.settings.world.cluster.nodes;
  groups = {{.name = "a-1", .cpu = "500m", .min = 2, .max = 2, .price = 0.25},
            {.name = "a", .cpu = "8", .price = 3},
            {.name = "unused", .min = 0, .max = 0}};
  const reports::Figures figures = Measure(scenario);
  const double hours = figures.node_hours / 3;
  EXPECT_NEAR(hours, 1.03, 0.01);
  EXPECT_NEAR(figures.cpu_hours, hours * (2 * 0.5 + 8), 1e-9);
  EXPECT_NEAR(figures.price, hours * (2 * 0.25 + 3), 1e-9);

  const reports::OverTime& series = figures.over_time;
  ASSERT_EQ(series.step, 2min);
  EXPECT_EQ(series.p95.at(0), 28);
  EXPECT_TRUE(std::isnan(series.p95.at(1)));
  EXPECT_NEAR(series.runners.at(0), 60 / 120.0, 0.06);
  EXPECT_EQ(series.runners.at(1), 0);

  groups[1].price.reset();
  EXPECT_TRUE(std::isnan(Measure(scenario).price));
}

TEST(TrialTest, JobsLostToEvictionsAndReclaimsAreCountedAndFailedOnesAreNot) {
  const reports::Figures figures = Measure(WithFixedTimings("", R"(
  - wait: 2m
  - jobs: {runsOn: linux, result: failed}
  - wait: 5m
  - jobs: {runsOn: linux, count: 3, duration: 30m}
  - wait: 2m
  - fault: {pods: {runningJob: {}}, do: evict}
  - wait: 2m
  - fault: {pods: {runningJob: {}}, do: reclaim})"));
  EXPECT_EQ(figures.jobs, 4);
  EXPECT_EQ(figures.jobs_lost, 3);
}

TEST(TrialTest, AJobThatIsNeverAssignedCountsAgainstItsScaleSet) {
  reports::BenchRun run;
  RunTrial(WithFixedTimings("minRunners: 1", R"(
  - install: {chart: scale-set, name: full, values: {maxRunners: 0}}
  - wait: 2m
  - jobs: {runsOn: linux}
  - jobs: {runsOn: FULL, count: 2}
  - jobs: {runsOn: [not, here]})"),
           {.run = {.patience = 5min}}, run);
  EXPECT_EQ(run.scale_sets.size(), 3);
  EXPECT_EQ(run.scale_sets.at("linux").max, 5);
  EXPECT_EQ(run.scale_sets.at("linux").idle_runner_hours, run.figures.idle_runner_hours);
  EXPECT_EQ(run.scale_sets.at("full").never_started, 2);
  EXPECT_EQ(run.scale_sets.at("not+here").never_started, 1);
}

TEST(TrialTest, CallsPerJobAreArcsOwn) {
  Scenario scenario = WithFixedTimings("", R"(
  - wait: 2m
  - jobs: {runsOn: linux, count: 2})");
  scenario.settings.world.addons = {"gitops"};
  reports::BenchRun run;
  const reports::Figures& figures = run.figures;
  const std::string trace =
      RunTrial(scenario, {.run = {.simulate = {.keep_trace = true}}}, run).trace;
  int requests = 0;
  int calls = 0;
  bool began = false;
  for (const std::string& line : Split(Trim(trace), '\n')) {
    const Json event = Json::parse(line);
    began = began || Text(event, "event") == "job";
    if (!began) continue;
    requests += Has(event, "verb") && Contains(Text(event, "user"), ":arc-systems:") ? 1 : 0;
    calls += Has(event, "operation") ? 1 : 0;
  }
  EXPECT_GT(std::min(requests, calls), 4);
  EXPECT_EQ(figures.api_requests_per_job, requests / 2.0);
  EXPECT_EQ(figures.github_calls_per_job, calls / 2.0);
}

TEST(TrialTest, JobsThatNeverStartCountAsTheLongestWaits) {
  const reports::Figures figures = Measure(WithFixedTimings("", R"(
  - wait: 2m
  - jobs: {runsOn: linux, count: 9}
  - jobs: {runsOn: windows})"),
                                           {.run = {.patience = 10min}});
  EXPECT_EQ(figures.jobs, 10);
  EXPECT_EQ(figures.never_started, 1);
  EXPECT_EQ(figures.p50, 28);
  EXPECT_TRUE(std::isinf(figures.p95));
  // The run ends ten minutes after the others do.
  EXPECT_DOUBLE_EQ(figures.jobs_per_second, 9 / (88 + 600.0));
}

TEST(TrialTest, PatienceDoesNotRunOutWhileAJobIsRunning) {
  const Scenario scenario =
      WithFixedTimings("maxRunners: 1", "  - jobs: {runsOn: linux, count: 2, duration: 10m}");
  EXPECT_EQ(Measure(scenario, {.run = {.patience = 2min}}).never_started, 0);
}

// The share of jobs that must wait at `servers` runners, under a load of `erlangs`.
double ErlangC(int servers, double erlangs) {
  double blocking = 1;
  for (int n = 1; n <= servers; ++n) blocking = erlangs * blocking / (n + erlangs * blocking);
  return servers * blocking / (servers - erlangs * (1 - blocking));
}

// Over 600 jobs, an ideal queue's share of waiting jobs has a standard deviation of 0.04, and its
// mean wait one of 1 s; the tolerances are three of those. What is left to chance there is made up
// for by comparing each job with an ideal queue that gets the same jobs.
TEST(QueueingTest, WithNoOverheadsMaxRunnersQueuesAsErlangCSays) {
  const Scenario scenario = testing::ScenarioOf(R"(
timings: {kubeRequest: 0, watch: 0, githubRequest: 0, assign: 0, schedule: 0, imagePull: 0,
  containerStart: 0, runnerConnect: 0, runnerExit: 0, termination: 0}
steps:
  - install: {chart: controller, values: {flags: {k8sClientRateLimiterQPS: 1000, k8sClientRateLimiterBurst: 1000}}}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 2}}
  - wait: 1m
  - jobs: {runsOn: linux, rate: 1/10s, count: 600, duration: {mean: 10s}}
  - expect: {jobs: {result: succeeded}, count: 600, within: 1d})");
  VirtualClock clock;
  Trace trace(clock);
  Playback playback(clock, trace, scenario);
  const reports::ScenarioResult result = playback.Play();
  ASSERT_EQ(result.verdict, reports::Verdict::kPassed) << reports::ShowResult(result, false);

  std::array<Time, 2> free_at{};
  double waited = 0;
  for (const event::Job& job : playback.world().state().jobs().All()) {
    Time& first_free = *std::ranges::min_element(free_at);
    ASSERT_EQ(*job.started, std::max(job.queued, first_free)) << "job " << job.id;
    first_free = *job.completed;
    waited += *job.started > job.queued ? 1 : 0;
  }
  const double share = ErlangC(2, 1);
  EXPECT_NEAR(waited / 600, share, 0.12);
  EXPECT_NEAR(ToSeconds(result.latency.stage_means[0]), share * 10 / (2 - 1), 3);
  EXPECT_THAT(std::span(result.latency.stage_means).subspan(1), ::testing::Each(Duration{}));
}

}  // namespace
}  // namespace arcsim::sim
