#include <gmock/gmock.h>

#include "sim/cli/testing.h"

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

TEST_F(ExploreCommandTest, FindsThePodThatOneReleaseNeverReplacesAndShrinksIt) {
  const Ran old =
      Arcsim("explore in/plain.yaml --arc 0.13.0 --faults reject --runs 12 --out found");
  EXPECT_EQ(old.status, 1) << old.output;
  EXPECT_THAT(old.output, HasSubstr("(OutOfpods), and ARC has not replaced it"));
  EXPECT_THAT(Read("found/failure-1.yaml"), HasSubstr("jobs: {count: 1, runsOn: linux}"));
  EXPECT_EQ(Arcsim("run found").status, 1);
  EXPECT_EQ(Arcsim("run found --arc 0.13.1").status, 0);

  const Ran fixed =
      Arcsim("explore in/plain.yaml --arc 0.13.1 --faults reject --runs 12 --out none");
  EXPECT_EQ(fixed.status, 0) << fixed.output;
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
