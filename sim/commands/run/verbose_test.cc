#include <gmock/gmock.h>

#include "core/base/text.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using VerboseTest = ProgramTest;

TEST_F(VerboseTest, AFindingThatBeganAndEndedWithinOneStepIsKeptAndTheRunIsUnchanged) {
  Write("s.yaml", R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- wait: 1m
- fault: {calls: {}, code: 503, for: 20m}
- jobs: {runsOn: linux}
- wait: 1h
- expect: {jobs: {result: succeeded}, count: 1})");
  const Ran quiet = Arcsim("run s.yaml --trace quiet");
  EXPECT_THAT(quiet.output, Not(HasSubstr("findings")));
  const Ran ran = Arcsim("run s.yaml --verbose --json json --trace verbose");
  ASSERT_EQ(ran.status, 0) << ran.output;
  EXPECT_TRUE(Read("quiet") == Read("verbose"));
  EXPECT_THAT(
      ran.output,
      AllOf(HasSubstr("(ended)"), HasSubstr("1m: fault"), HasSubstr("jobs (1 succeeded)"),
            HasSubstr("arc-runners/linux: created 0s"), HasSubstr("pods in arc-runners (1)")));
  const Json result = Items(ReadJson("json"), "scenarios").at(0);
  EXPECT_TRUE(Items(result, "findings").empty());
  const Json seen = Items(result, "findingHistory").at(0);
  EXPECT_EQ(At(seen, "ended"), true);
  EXPECT_GT(At(seen, "firstSeconds").get<double>(), 60);
  EXPECT_LT(At(seen, "firstSeconds").get<double>(), 1000);
  EXPECT_GT(At(seen, "lastSeconds").get<double>(), 1200);
  EXPECT_LT(At(seen, "lastSeconds").get<double>(), 3000);
}

TEST_F(VerboseTest, ManyJobsGiveAShortAccountThatShowsTheOneThatFailed) {
  Write("s.yaml", R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- jobs: {runsOn: linux, count: 40}
- jobs: {runsOn: linux, result: failed}
- expect: {jobs: {state: completed}, count: 41, within: 1h})");
  const std::string output = Arcsim("run s.yaml --verbose").output;
  EXPECT_THAT(output, AllOf(HasSubstr("jobs (1 failed, 40 succeeded)"), HasSubstr("(failed)"),
                            HasSubstr("and 33 more")));
  EXPECT_LT(Split(output, '\n').size(), 70) << output;
}

}  // namespace
}  // namespace arcsim::cli
