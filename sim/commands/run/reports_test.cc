#include <gmock/gmock.h>

#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class ReportsTest : public ProgramTest {
 protected:
  ReportsTest() {
    Write("s/a.yaml", "steps: [{expect: {jobs: {}, count: 0}}]");
    Write("s/b.yaml", "steps:\n- wait: 1s\n- expect: {jobs: {}, count: 1}");
  }

  Strings FilesIn(const std::string& folder) const {
    Strings names;
    for (const auto& entry : std::filesystem::directory_iterator(PathOf(folder))) {
      names.push_back(entry.path().filename());
    }
    return names;
  }
};

TEST_F(ReportsTest, AskingForEveryReportChangesNoRun) {
  ASSERT_EQ(Arcsim("run s --json alone").status, 1);
  ASSERT_EQ(Arcsim("run s --json json --junit junit --html html --trace trace").status, 1);
  EXPECT_EQ(Text(Items(ReadJson("json"), "scenarios").at(1), "digest"),
            Text(Items(ReadJson("alone"), "scenarios").at(1), "digest"));
  EXPECT_THAT(Read("junit"), HasSubstr(R"(tests="2" failures="1" errors="0")"));
  EXPECT_THAT(Read("html"), HasSubstr(R"(id="timeline-1")"));
}

TEST_F(ReportsTest, ABadPathIsRefusedBeforeTheRunAndLeavesOldReportsAlone) {
  Write("out/old", "kept");
  for (const std::string flags :
       {"--junit absent/a", "--html s", "--trace absent/a", "--html ./out/old"}) {
    const Ran ran = Arcsim("run s --json out/old " + flags);
    EXPECT_EQ(ran.status, 2) << flags;
    EXPECT_THAT(ran.output, Not(HasSubstr("PASS"))) << flags;
    EXPECT_EQ(Read("out/old"), "kept") << flags;
    EXPECT_EQ(FilesIn("out"), Strings{"old"}) << flags;
  }
}

TEST_F(ReportsTest, OnlyGitHubActionsGetsAnnotationsAndASummary) {
  Write("summary", "earlier\n");
  EXPECT_THAT(Arcsim("run s", "GITHUB_STEP_SUMMARY=summary").output, Not(HasSubstr("::")));
  EXPECT_EQ(Read("summary"), "earlier\n");
  const Ran ran =
      Arcsim("run $PWD/s", "GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD GITHUB_STEP_SUMMARY=summary");
  EXPECT_THAT(ran.output, HasSubstr("\n::error file=s/b.yaml,line=3,title=b on ARC "));
  EXPECT_THAT(Read("summary"),
              AllOf(::testing::StartsWith("earlier\n"), HasSubstr("1 passed, 1 failed")));
}

TEST_F(ReportsTest, AnErrorAboutAPathIssuesNoWorkflowCommand) {
  EXPECT_THAT(Arcsim("run s --json 'absent/\n::notice::a'").output, HasSubstr(": :notice::a"));
}

TEST_F(ReportsTest, CtrlCInALongScenarioWritesTheResultsSoFar) {
  // The stand-in for helm shows that the scenario is under way, by sending the signal.
  Write("chart/Chart.yaml", "name: chart");
  Write(
      "bin/helm",
      "#!/bin/sh\nkill -INT $PPID\necho '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}'");
  std::filesystem::permissions(PathOf("bin/helm"), std::filesystem::perms::owner_all);
  Write("s/b.yaml", R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- install: {chart: ../chart, name: signal}
- jobs: {runsOn: linux, count: 100000, every: 10s}
- expect: {jobs: {state: completed}, count: 100000, within: 20d})");
  Write("s/c.yaml", Read("s/a.yaml"));
  const Ran ran =
      Arcsim("run s --json json --junit junit --html html --trace trace", "PATH=$PWD/bin");
  EXPECT_EQ(ran.status, 130);
  EXPECT_THAT(ran.output, HasSubstr("1 passed, 0 failed; interrupted with 2 unfinished"));
  EXPECT_EQ(Items(ReadJson("json"), "scenarios").size(), 1);
  EXPECT_EQ(Text(Items(ReadJson("json"), "unfinished").at(0), "name"), "b");
  EXPECT_THAT(Read("junit"), HasSubstr("<skipped"));
  EXPECT_THAT(Read("html"), HasSubstr(R"(id="timeline-0")"));
  EXPECT_THAT(Read("trace"), HasSubstr("AutoscalingRunnerSet"));
}

}  // namespace
}  // namespace arcsim::cli
