#include "sim/commands/common/progress.h"

#include <gmock/gmock.h>

#include "sim/scenario/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class ProgressTest : public ::testing::Test {
 protected:
  // Each look at the wall clock finds it a second later.
  Progress::Display DisplayAfter(Duration first) {
    return {first, 5s, [this](const std::string& line) { lines.push_back(line); },
            [this] { return wall += 1s; }};
  }

  const sim::Scenario scenario = sim::testing::ScenarioOf(R"(
name: Three jobs
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 3, rate: 1/m}
  - expect: {jobs: {result: succeeded}, count: 3, within: 1h}
)");
  Progress::WallTime wall;
  Strings lines;
};

TEST_F(ProgressTest, ALongRunSaysHowFarItHasComeAndIsNotChangedByThat) {
  Progress progress(DisplayAfter(10s));
  const sim::Player play = progress.Watching(sim::Simulate);
  int observed = 0;
  const sim::Outcome outcome =
      play(scenario, {.observe = [&](Time, const event::Any&) { ++observed; }});
  EXPECT_EQ(outcome.result.digest, sim::Simulate(scenario).result.digest);
  EXPECT_GT(observed, 0);
  EXPECT_EQ(lines.at(0), "10s so far; step 1 of 4, 0s virtual, 0 of 3 jobs ended: Three jobs");
  EXPECT_THAT(lines.at(1), HasSubstr("15s so far"));
  EXPECT_THAT(lines, ::testing::Contains(
                         ContainsRegex("step 4 of 4, [0-9ms]+ virtual, 2 of 3 jobs ended")));
  play(scenario, {});
  EXPECT_THAT(lines.back(), HasSubstr("; 1 run done; "));
}

TEST_F(ProgressTest, AShortRunShowsNothing) {
  Progress progress(DisplayAfter(24h));
  progress.Watching(sim::Simulate)(scenario, {});
  EXPECT_EQ(lines, Strings());
}

}  // namespace
}  // namespace arcsim::cli
