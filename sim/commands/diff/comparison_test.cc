#include "sim/commands/diff/comparison.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/scenario/testing.h"

namespace arcsim::diff {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

RunSummary AccountOf(std::uint64_t seed, const std::string& values) {
  sim::Scenario scenario = sim::testing::ScenarioOf(R"(steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {)" +
                                                    values + R"(}}
  - jobs: {runsOn: linux, count: 3}
  - expect: {jobs: {result: succeeded}, count: 3, within: 10m}
  - expect: {runners: {online: true}, count: 2, within: 1m, for: 30s}
)");
  scenario.settings.world.seed = seed;
  return PlayAndSummarize(sim::Simulate, scenario);
}

TEST(ComparisonTest, ChanceAloneMakesNoDifference) {
  const RunSummary first = AccountOf(1, "minRunners: 2");
  const Comparison comparison = Comparison::Of(first, AccountOf(2, "minRunners: 2"));
  EXPECT_TRUE(comparison.agrees()) << comparison.Show(100);
  EXPECT_EQ(first.objects.at("Pod arc-runners/linux-*-runner-*").size(), 2);
  EXPECT_EQ(first.writes.at("create ephemeralrunnersets"), 1);
  EXPECT_EQ(first.calls.at("createScaleSet"), 1);
}

RunSummary AccountOfSteps(const std::string& steps) {
  return PlayAndSummarize(
      sim::Simulate, sim::testing::ScenarioOf("steps:\n- install: {chart: controller}\n" + steps +
                                              "- wait: 2m\n"));
}

// Every owner's scale set has the same name.
std::string Registers(const std::string& owner) {
  return fmt::format(R"(- install:
    chart: scale-set
    name: {0}
    namespace: {0}
    values: {{minRunners: 1, runnerScaleSetName: linux, githubConfigUrl: "https://github.com/{0}"}}
- wait: 2m
)",
                     owner);
}

TEST(ComparisonTest, TheOrderOfRegistrationMakesNoDifference) {
  const Comparison comparison = Comparison::Of(AccountOfSteps(Registers("a") + Registers("b")),
                                               AccountOfSteps(Registers("b") + Registers("a")));
  EXPECT_TRUE(comparison.agrees()) << comparison.Show(100);
}

TEST(ComparisonTest, AScaleSetThatWasRegisteredAgainIsADifference) {
  const std::string uninstall = "- uninstall: {name: a}\n- wait: 5m\n";
  const Comparison comparison = Comparison::Of(
      AccountOfSteps(Registers("a")), AccountOfSteps(Registers("a") + uninstall + Registers("a")));
  EXPECT_THAT(comparison.objects,
              Contains(HasSubstr(R"(runnerScaleSetId: simulated "id 1 of Default/linux at )")));
}

TEST(ComparisonTest, ShowsVerdictsFieldsAndNumbersThatDiffer) {
  const Comparison comparison =
      Comparison::Of(AccountOf(1, "minRunners: 2"), AccountOf(1, "minRunners: 1"));
  EXPECT_FALSE(comparison.agrees());
  EXPECT_THAT(comparison.verdict,
              Contains("the scenario: simulated passed, real failed at line 6"));
  EXPECT_THAT(
      comparison.objects,
      Contains("AutoscalingRunnerSet arc-runners/linux .spec.minRunners: simulated 2, real 1"));
  EXPECT_THAT(comparison.objects, Contains("GitHub's runner of linux: simulated 2, real 1"));
  EXPECT_THAT(comparison.calls, Contains(HasSubstr("jitConfig: simulated ")));
  EXPECT_THAT(comparison.Show(1), HasSubstr(" more\n"));
}

TEST(ComparisonTest, AnObjectIsLeftOutOnlyIfNeitherSideLeavesItAlone) {
  const RunSummary looping{.objects = {{"Pod a", {Json{{"phase", "Pending"}}}}},
                           .restless = {"Pod a"}};
  EXPECT_FALSE(Comparison::Of(looping, {}).agrees());
  const Comparison both = Comparison::Of(looping, {.restless = {"Pod a"}});
  EXPECT_TRUE(both.agrees());
  EXPECT_THAT(both.Show(1), HasSubstr("not compared\n    Pod a"));
  EXPECT_TRUE(AccountOf(1, "minRunners: 2").restless.empty());
}

TEST(ComparisonTest, SecretsAreComparedButNotShown) {
  const std::string values = "minRunners: 2, githubConfigSecret: {github_token: hush-";
  const Comparison comparison =
      Comparison::Of(AccountOf(1, values + "a}"), AccountOf(1, values + "b}"));
  EXPECT_THAT(comparison.objects, Contains(HasSubstr(".data.config.json.github_token")));
  EXPECT_THAT(comparison.Show(100), ::testing::Not(HasSubstr("hush")));
}

TEST(ComparisonTest, TrafficIsShownNewKindsFirstButIsNoDisagreement) {
  const Comparison comparison =
      Comparison::Of({.writes = {{"a", 1}, {"b", 1}, {"c", 1}}}, {.writes = {{"a", 2}, {"b", 1}}});
  EXPECT_TRUE(comparison.agrees());
  EXPECT_EQ(comparison.writes, (Strings{"c: simulated 1, real 0", "a: simulated 1, real 2"}));
}

}  // namespace
}  // namespace arcsim::diff
