#include "sim/exec/pace.h"

#include <gmock/gmock.h>

#include "sim/scenario/testing.h"

namespace arcsim::exec {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Paced PacedSteps(const std::string& steps, std::optional<Duration> longest_pause = std::nullopt) {
  sim::Scenario scenario = sim::testing::ScenarioOf(R"(steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
)" + steps);
  scenario.settings.world.timings = ShortTimings();
  return SetPace(std::move(scenario), longest_pause);
}

TEST(PaceTest, ShortensJobsArrivalsFaultsAndPausesAndSaysSo) {
  const Paced paced = PacedSteps(R"(  - jobs: {runsOn: linux, duration: 3m, every: 1m, for: 10m}
  - fault: {cacheLag: 1ms, for: 1h}
  - expect: {jobs: {result: succeeded}, count: 10, within: 1h, for: 1d}
)");
  const reports::ScenarioResult result = sim::Simulate(paced.scenario).result;
  EXPECT_EQ(result.verdict, reports::Verdict::kPassed);
  EXPECT_LT(result.virtual_time, 3min);
  EXPECT_THAT(result.notes, ElementsAre("test.yaml:4: jobs of 3m were shortened to 30s",
                                        "test.yaml:5: 1h was shortened to 10s",
                                        "test.yaml:6: 1d was shortened to 10s"));
}

TEST(PaceTest, GivesUpOnADeadlineOnceNoJobMoves) {
  const Paced paced = PacedSteps("  - expect: {jobs: {}, within: 1d}\n");
  EXPECT_THAT(paced.notes, ElementsAre(HasSubstr("fails in simulation too")));
  const reports::ScenarioResult result = sim::Simulate(paced.scenario).result;
  EXPECT_EQ(result.virtual_time, 3min);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("1d was shortened to 3m")));
}

TEST(PaceTest, KeepsAsMuchOfAPauseAsTheScenarioNeeds) {
  const std::string steps = "  - wait: 2h\n  - expect: {calls: {operation: poll}}\n";
  const Paced paced = PacedSteps(steps);
  EXPECT_EQ(paced.scenario.longest_pause, 90s) << "a poll is answered after 50s";
  EXPECT_THAT(paced.notes, IsEmpty());
  EXPECT_EQ(PacedSteps(steps, 2s).scenario.longest_pause, 2s);
}

TEST(PaceTest, FallsBackOnTheUsualTimings) {
  const Paced paced = PacedSteps("  - expect: {calls: {}, count: 0, for: 5s}\n");
  EXPECT_EQ(paced.scenario.settings.world.timings.image_pull.Mean(), Timings().image_pull.Mean());
  EXPECT_THAT(paced.notes, ElementsAre(HasSubstr("default timings")));
}

TEST(PaceTest, ShortensThresholdsForAScenarioThatAwaitsAFinding) {
  const Paced paced = PacedSteps(R"(  - jobs: {runsOn: windows}
  - wait: 1h
  - expect: {findings: {id: job-waiting}}
)");
  EXPECT_EQ(paced.scenario.longest_pause, 10s);
  EXPECT_THAT(paced.notes, ElementsAre("the findings' thresholds were shortened to 5s"));
}

TEST(PaceTest, LeavesRealProcessesTimeToStart) {
  const Paced paced = PacedSteps(R"(  - jobs: {runsOn: linux, duration: 1s}
  - wait: 1h
  - expect: {jobs: {result: succeeded}}
)");
  EXPECT_EQ(paced.scenario.longest_pause, 30s);
}

TEST(PaceTest, SaysWhenNoBearablePauseWillDo) {
  const Paced paced =
      PacedSteps("  - wait: 2h\n  - expect: {calls: {operation: poll}, count: {$gt: 100}}\n");
  EXPECT_EQ(paced.scenario.longest_pause, 10s);
  EXPECT_THAT(paced.notes, ElementsAre(HasSubstr("--exec-longest-pause")));
}

}  // namespace
}  // namespace arcsim::exec
