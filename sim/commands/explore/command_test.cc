#include <gmock/gmock.h>

#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class ExploreCommandTest : public ProgramTest {
 protected:
  ExploreCommandTest() {
    Write("in/values.yaml", "maxRunners: 3");
    Write("in/plain.yaml", R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux, valuesFiles: [values.yaml]}
- jobs: {runsOn: linux, count: 4}
- expect: {jobs: {result: succeeded}, count: 4, within: 10m})");
  }
};

// No release replaces a listener's pod that its node refused, so both runs find that too.
TEST_F(ExploreCommandTest, FindsTheRunnerPodThatOneReleaseNeverReplacesAndShrinksIt) {
  const auto runner_pod = ::testing::ContainsRegex("Pod arc-runners/[^ ]+ is Failed .OutOfpods.");
  const Ran old = Arcsim("explore in/plain.yaml --arc 0.13.0 --faults reject --runs 12 --out old");
  EXPECT_EQ(old.status, 1);
  EXPECT_THAT(old.output, AllOf(runner_pod, HasSubstr("causes of failure: 2")));
  for (const char* found : {"old/failure-1.yaml", "old/failure-2.yaml"}) {
    EXPECT_THAT(Read(found), AllOf(HasSubstr("jobs: {count: 1, runsOn: linux}"),
                                   HasSubstr("../in/values.yaml")));
  }
  EXPECT_THAT(Arcsim("run old").output, HasSubstr("0 passed, 2 failed"));
  EXPECT_THAT(Arcsim("run old --arc 0.13.1").output, HasSubstr("1 passed, 1 failed"));

  const Ran fixed =
      Arcsim("explore in/plain.yaml --arc 0.13.1 --faults reject --runs 12 --out new");
  EXPECT_THAT(fixed.output, AllOf(Not(runner_pod), HasSubstr("causes of failure: 1")));
  EXPECT_EQ(Arcsim("explore in/plain.yaml --faults cancel --runs 6 --out none").status, 0);
  EXPECT_TRUE(std::filesystem::is_empty(PathOf("none")));
}

TEST_F(ExploreCommandTest, EveryKindOfFaultRunsWithNoBugOfOurOwnAndTheSameOnAnyNumberOfThreads) {
  const Ran alone = Arcsim("explore in/plain.yaml --runs 40 --parallel 1 --out found");
  EXPECT_LT(alone.status, 2) << alone.output;
  EXPECT_THAT(alone.output, AllOf(HasSubstr("40 runs"), Not(HasSubstr("could not do"))));
  EXPECT_EQ(Arcsim("explore in/plain.yaml --runs 40 --parallel 3 --out found").output,
            alone.output);
}

TEST_F(ExploreCommandTest, RefusesBadUsageAndAScenarioThatFailsByItself) {
  EXPECT_THAT(Arcsim("explore in/plain.yaml --faults evcit --out o").output,
              HasSubstr(R"(did you mean "evict"?)"));
  EXPECT_EQ(Arcsim("explore in/plain.yaml --for soon --out o").status, 2);
  EXPECT_EQ(Arcsim("explore in/plain.yaml --out in/plain.yaml/o").status, 2);
  Write("fails.yaml", "steps: [{expect: {jobs: {}}}]");
  const Ran ran = Arcsim("explore fails.yaml --out o");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, HasSubstr("does not pass without faults"));
}

}  // namespace
}  // namespace arcsim::cli
