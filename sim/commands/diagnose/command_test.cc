#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"
#include "sim/commands/common/testing.h"
#include "sim/dump/testing.h"

namespace arcsim::cli {
namespace {

using dump::testing::Installing;
using ::testing::HasSubstr;
using ::testing::Not;

class DiagnoseCommandTest : public ProgramTest {
 protected:
  void WriteDump(const std::string& steps, const std::string& settings = "") const {
    Write("dump.yaml",
          FormatYaml(dump::testing::ListOf(dump::testing::ItemsAfter(steps, settings))));
  }

  void ExpectScenarioShows(const std::string& cause, const std::string& more = "") const {
    const Ran ran = Arcsim("diagnose dump.yaml --now 2026-01-01T00:15:00Z --out s.yaml " + more);
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.output, HasSubstr("It shows the same causes"));
    const Ran replay = Arcsim("run s.yaml");
    EXPECT_EQ(replay.status, 1);
    EXPECT_THAT(replay.output, HasSubstr(cause));
  }
};

TEST_F(DiagnoseCommandTest, AHealthyDumpPassesAndSoDoesItsScenario) {
  WriteDump(Installing("minRunners: 1, containerMode: {type: dind}") + ", wait: 2m");
  const Ran ran = Arcsim("diagnose - --json r.json --out s.yaml < dump.yaml");
  EXPECT_EQ(ran.status, 0) << ran.output;
  const Json report = ReadJson("r.json");
  EXPECT_EQ(Text(Items(report, "scaleSets").at(0), "name"), "arc-runners/linux");
  EXPECT_TRUE(Flag(report, "lacks", "controllerLog"));
  EXPECT_TRUE(Flag(report, "scenario", "sameFindings"));
  EXPECT_EQ(Arcsim("run s.yaml").status, 0);
}

TEST_F(DiagnoseCommandTest, BadInputIsRefusedAndNoInputIsOverwritten) {
  Write("values.yaml", "githubConfigUrl: https://github.com/a\n");
  for (const char* arguments :
       {"values.yaml", "absent.yaml", "values.yaml --now noon", "values.yaml --out values.yaml"})
    EXPECT_EQ(Arcsim(std::string("diagnose ") + arguments).status, 2) << arguments;
  EXPECT_THAT(Read("values.yaml"), HasSubstr("githubConfigUrl"));
}

TEST_F(DiagnoseCommandTest, TheHelpAndTheManualGiveTheSameCommandsAndAskForNoSecrets) {
  const std::string help = Arcsim("diagnose --help").output;
  EXPECT_THAT(help, Not(HasSubstr("secrets")));
  for (const std::string& command : {dump::GetCommand(), dump::LogsCommand()}) {
    EXPECT_THAT(help, HasSubstr(command));
    EXPECT_THAT(ReadFile("docs/diagnose.md"), HasSubstr(command));
  }
}

TEST_F(DiagnoseCommandTest, TheScenarioHasLikeNodesAndNoNamesOrCredentials) {
  WriteDump(
      R"(install: {chart: controller}, install: {chart: scale-set, name: big-corp-ci, values: {
      githubConfigUrl: "https://git.intra.net/Big-Corp/app", minRunners: 1, runnerGroup: Default,
      proxy: {https: {url: "http://me:hunter2@proxy.intra.net:3128"}},
      template: {metadata: {labels: {bigcorp.io/team: app}}, spec: {nodeSelector: {bigcorp.io/pool: ci},
        containers: [{name: runner, image: "registry.intra.net/big_corp/runner:1",
          command: [run.sh, --token, hunter2, "export API_KEY=hunter2"],
          env: [{name: DB, value: hunter2}, {name: BIG_CORP_PASS, value: hunter}]}]}}}}, wait: 2m)",
      "cluster: {nodes: [{name: bigcorp, count: 1}, {count: 2, labels: {bigcorp.io/pool: ci, site: "
      "intra}, taints: ['ci:NoSchedule']}]}");
  ExpectScenarioShows("untolerated taint");
  const std::string scenario = Lower(Read("s.yaml"));
  for (const char* gone : {"corp", "intra", "hunter", "/app"})
    EXPECT_THAT(scenario, Not(HasSubstr(gone)));
  EXPECT_THAT(scenario, HasSubstr("https://github.example1/org1/repo1"));
}

TEST_F(DiagnoseCommandTest, TheScenarioHasTheQuota) {
  WriteDump(Installing() + R"(, apply: {apiVersion: v1, kind: ResourceQuota,
      metadata: {name: q, namespace: arc-runners}, spec: {hard: {pods: "1"}}}, wait: 2m)");
  ExpectScenarioShows("exceeded quota");
}

TEST_F(DiagnoseCommandTest, TheScenarioCannotPullTheSameImage) {
  WriteDump("fault: {image: example.com/absent, do: failPull}, " +
            Installing("minRunners: 1, template: {spec: {containers: [{name: runner, image: "
                       "example.com/absent}]}}") +
            ", wait: 2m");
  ExpectScenarioShows("example.com/absent");
}

TEST_F(DiagnoseCommandTest, TheScenarioLosesItsControllerBeforeTheUninstall) {
  WriteDump(Installing() +
            ", wait: 1m, uninstall: {name: arc}, wait: 1m, uninstall: {name: linux}");
  ExpectScenarioShows("no ARC controller is running");
}

TEST_F(DiagnoseCommandTest, TheScenarioLacksASecretThatTheLogSaysIsMissing) {
  WriteDump(Installing("githubConfigSecret: absent") + ", wait: 1m");
  Write("arc.log",
        "error\tReconciler error (AutoscalingRunnerSet arc-runners/linux): failed to get "
        "kubernetes secret: \"arc-runners/absent\"\n");
  ExpectScenarioShows("create the credentials Secret", "arc.log");
  EXPECT_THAT(Arcsim("diagnose dump.yaml --now 2026-01-01T00:15:00Z --out s.yaml").output,
              HasSubstr("It does not show the same causes"));
}

}  // namespace
}  // namespace arcsim::cli
