#include "sim/commands/check/check_scenario.h"

#include <gmock/gmock.h>

#include "sim/scenario/formats.h"
#include "sim/scenario/testing.h"

namespace arcsim::check {
namespace {

using reports::Verdict;
using ::testing::Contains;
using ::testing::HasSubstr;

void AddInstall(setup::Setup& setup, charts::Chart chart, const std::string& ns,
                const std::string& values) {
  setup::Install install;
  install.chart = chart;
  install.ns = ns;
  install.version = setup.release;
  install.location = {ns + ".yaml", 7};
  install.AddValues({ParseYaml(values, "").at(0), ns + ".yaml"});
  static_cast<sim::HelmRelease&>(install) = sim::WithDefaults(install);
  setup.charts.push_back(std::move(install));
}

setup::Setup SetupOf(const std::string& values, const std::string& release = "0.14.2") {
  setup::Setup setup{.release = release};
  sim::ApplyFormat(sim::kLatestFormat, setup.world);
  AddInstall(setup, charts::Chart::kController, "system", "flags: {updateStrategy: immediate}");
  AddInstall(setup, charts::Chart::kScaleSet, "ci", values);
  return setup;
}

// Also plays the scenario that the check writes, which must come to the same verdict.
reports::ScenarioResult PlayCheck(setup::Setup setup, CheckOptions options = {}) {
  CheckScenario check(std::move(setup), std::move(options));
  reports::ScenarioResult result = sim::Simulate(check.ToScenario("files")).result;
  check.AddFindingsAndNotes(result);
  EXPECT_EQ(sim::testing::Play(check.ToYaml()).verdict, result.verdict) << check.ToYaml();
  EXPECT_THAT(check.ToYaml(), ::testing::Not(HasSubstr("hunter2")));
  return result;
}

TEST(CheckScenarioTest, AnIgnoredValueIsOnlyAWarningAtItsLine) {
  const auto result =
      PlayCheck(SetupOf("githubConfigSecret: {github_token: hunter2}\nmaxRunner: 1"));
  EXPECT_EQ(result.verdict, Verdict::kPassed);
  EXPECT_EQ(result.latency.count, 7);
  EXPECT_THAT(result.notes, ::testing::IsEmpty());
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_EQ(result.warnings[0].location.ToString(), "ci.yaml:2");
}

TEST(CheckScenarioTest, AKeyThatCannotBeReadAlsoFailsTheWrittenScenario) {
  EXPECT_EQ(PlayCheck(SetupOf(R"(githubConfigSecret:
    {github_app_id: "1", github_app_installation_id: "2", github_app_private_key: hunter2})"))
                .verdict,
            Verdict::kFailed);
}

TEST(CheckScenarioTest, AReinstallReplacesTheCrdsThatHelmLeaves) {
  EXPECT_EQ(PlayCheck(SetupOf("minRunners: 1", "0.11.0"), {"0.14.2"}).verdict, Verdict::kFailed);
  const auto result = PlayCheck(SetupOf("minRunners: 1", "0.11.0"), {"0.15.0", true});
  EXPECT_EQ(result.verdict, Verdict::kPassed) << reports::ShowResult(result, false);
  ASSERT_TRUE(result.upgrade);
  EXPECT_EQ(result.upgrade->jobs, 6);
  // Nothing is installed again until the job that was running has had its last two minutes.
  EXPECT_GT(result.upgrade->longest_wait, 1min);
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_THAT(result.warnings[0].Text(),
              HasSubstr("0.15.0 ignores the value flags.updateStrategy"));
}

TEST(CheckScenarioTest, ScaleSetsOfOneNameEachGetTheirOwnJobs) {
  setup::Setup healthy = SetupOf("githubConfigUrl: https://github.com/one");
  setup::Setup broken = healthy;
  AddInstall(healthy, charts::Chart::kScaleSet, "two", "githubConfigUrl: https://github.com/two/a");
  EXPECT_EQ(PlayCheck(healthy).verdict, Verdict::kPassed);
  AddInstall(broken, charts::Chart::kScaleSet, "two",
             "{githubConfigUrl: 'https://github.com/two', githubConfigSecret: absent}");
  EXPECT_EQ(PlayCheck(broken).verdict, Verdict::kFailed);
}

TEST(CheckScenarioTest, EachControllerMayWatchANamespaceAtItsOwnRelease) {
  setup::Setup setup;
  sim::ApplyFormat(sim::kLatestFormat, setup.world);
  for (const charts::Chart chart : {charts::Chart::kController, charts::Chart::kScaleSet}) {
    for (const std::string team : {"a", "b"}) {
      setup.release = team == "a" ? "0.13.0" : "0.13.1";
      AddInstall(setup, chart, team,
                 chart == charts::Chart::kController ? "flags: {watchSingleNamespace: " + team + "}"
                                                     : "runnerScaleSetName: " + team);
    }
  }
  const auto result = PlayCheck(setup, {"0.14.2", true});
  EXPECT_EQ(result.verdict, Verdict::kPassed) << reports::ShowResult(result, false);
  EXPECT_EQ(result.upgrade.value_or(reports::UpgradeCost()).jobs, 12);
}

TEST(CheckScenarioTest, OnlyTheLargestOfVeryManyIdleRunnersAreLowered) {
  const auto written = [](const std::string& large) {
    setup::Setup setup = SetupOf("minRunners: 20");
    AddInstall(setup, charts::Chart::kScaleSet, "large", "minRunners: " + large);
    return CheckScenario(std::move(setup), {}).ToYaml();
  };
  EXPECT_THAT(written("479"), HasSubstr("minRunners: 479\n"));
  EXPECT_THAT(written("900"),
              ::testing::AllOf(HasSubstr("minRunners: 20\n"), HasSubstr("minRunners: 480\n")));
}

TEST(CheckScenarioTest, ARefusedManifestFailsItOnlyIfArcUsesIt) {
  const SharedJson secret = Share(ParseYamlValue(
      "{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: ci}, data: {a: '%'}}"));
  setup::Setup unused = SetupOf("minRunners: 0");
  unused.manifests.push_back(secret);
  const auto passed = PlayCheck(unused);
  EXPECT_EQ(passed.verdict, Verdict::kPassed);
  EXPECT_THAT(passed.notes, Contains(HasSubstr("Secret ci/login is skipped")));

  setup::Setup used = SetupOf("githubConfigSecret: login");
  used.manifests.push_back(secret);
  EXPECT_THAT(PlayCheck(used).failures.at(0).message, HasSubstr("Secret ci/login"));
}

TEST(CheckScenarioTest, ARefusedInstallIsBlamedOnItsOwnFile) {
  const auto result = PlayCheck(SetupOf("runnerScaleSetName: Linux"));
  EXPECT_EQ(result.failures.at(0).location.ToString(), "ci.yaml:7");
  EXPECT_EQ(result.failures.at(0).step, "install");
}

}  // namespace
}  // namespace arcsim::check
