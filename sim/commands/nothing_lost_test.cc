#include <gmock/gmock.h>

#include "sim/commands/common/testing.h"

// What every command promises: that no input or report is lost, and no run is without bounds.
namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class NothingLostTest : public ProgramTest {
 protected:
  NothingLostTest() {
    Write("history.csv", ReadFile("bench/workloads/sample-history.csv"));
    Write("values.yaml", "maxRunners: 3");
    Write("manifests/map.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
    Write("s.yaml", R"(steps:
- apply: manifests
- install: {chart: controller}
- install: {chart: scale-set, name: linux, valuesFiles: [values.yaml]}
- jobs: {trace: history.csv, runsOn: linux, count: 1, duration: 10s}
- expect: {jobs: {result: succeeded}, count: 1, within: 10m})");
    std::filesystem::create_symlink(
        std::filesystem::canonical("/proc/self/exe").parent_path() / "../arcsim", PathOf("arcsim"));
  }
};

TEST_F(NothingLostTest, AReportBehindALinkStaysUntilTheNewOneIsWhole) {
  Write("old.json", "old");
  std::filesystem::create_symlink("old.json", PathOf("latest.json"));
  OutputFile report(PathOf("latest.json"));
  report.Write("new");
  EXPECT_EQ(ReadFile(PathOf("old.json")), "old");
  report.Commit();
  EXPECT_EQ(ReadFile(PathOf("old.json")), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(PathOf("latest.json")));
}

TEST_F(NothingLostTest, NoReportReplacesAFileThatIsRead) {
  std::filesystem::create_symlink("history.csv", PathOf("link"));
  std::filesystem::create_hard_link(PathOf("values.yaml"), PathOf("hard"));
  Write("bad/s.yaml", "steps: [{wiat: 1s}]");
  Write("found/failure-2.yaml", "steps: [{expect: {jobs: {}, count: 0}}]");
  Write("charts-0.14.2/a/values.yaml", "a: 1");
  Write("helmfile.yaml",
        "releases: [{name: linux, chart: "
        "oci://ghcr.io/actions/actions-runner-controller-charts/gha-runner-scale-set, values: "
        "[values.yaml]}]");
  for (const auto& [arguments, file] :
       StringMap{{"bench s.yaml --csv history.csv", "history.csv"},
                 {"run s.yaml --trace link", "history.csv"},
                 {"run s.yaml --json hard", "values.yaml"},
                 {"run s.yaml --html manifests/map.yaml", "manifests/map.yaml"},
                 {"run bad --junit bad/s.yaml", "bad/s.yaml"},
                 {"run bad --charts 'charts-{version}' --json charts-0.14.2/a/values.yaml",
                  "charts-0.14.2/a/values.yaml"},
                 {"bisect s.yaml --json values.yaml", "values.yaml"},
                 {"check helmfile.yaml --json values.yaml", "values.yaml"},
                 {"diagnose - --json values.yaml <values.yaml", "values.yaml"},
                 {"explore found/failure-2.yaml --out found", "found/failure-2.yaml"},
                 {"serve s.yaml --kubeconfig history.csv", "history.csv"}}) {
    const std::string before = Read(file);
    const Ran ran = Arcsim(arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, HasSubstr("is an input")) << arguments;
    EXPECT_EQ(Read(file), before) << arguments;
  }
}

TEST_F(NothingLostTest, ReportsAreWholeWhenStandardOutputFails) {
  // Descriptor 4 is a pipe whose only reader has gone.
  const std::string pipe = "rm -f out pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-";
  for (const char* command :
       {"run s.yaml", "bench s.yaml", "bisect s.yaml --from 0.14.1 --to 0.14.2 --seeds 1"}) {
    for (const char* output : {">/dev/full", ">&4 2>&4", ">&-"}) {
      const std::string line =
          fmt::format("({}; ./arcsim {} --json out {})", pipe, command, output);
      EXPECT_EQ(Shell(line).status, 2) << line;
      EXPECT_TRUE(ParseJson(Read("out")).ok()) << line;
      EXPECT_THAT(Shell("ls").output, Not(HasSubstr(".part"))) << line;
    }
  }
  for (const char* command : {"new", "schema", "--help"}) {
    const Ran ran = Shell(fmt::format("(./arcsim {} >/dev/full)", command));
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_THAT(ran.output, HasSubstr("standard output cannot be written")) << command;
  }
}

TEST_F(NothingLostTest, CtrlCInExploreEndsWithASummary) {
  // The first line on standard error shows that the search is about to begin.
  Write("explore", "echo $$ >pid; exec ./arcsim explore s.yaml --runs 1000 --out found 2>&1 >out");
  Shell("({ sh explore; echo $? >status; } | { read -r line; kill -INT $(cat pid); cat; })");
  EXPECT_EQ(Read("status"), "130\n");
  EXPECT_THAT(Read("out"), AllOf(HasSubstr(" runs; causes of failure"), HasSubstr("interrupted")));
}

TEST_F(NothingLostTest, ServeStopsCleanlyWhilePlaying) {
  // The stand-in for helm shows that the scenario is under way, by sending the signal.
  Write("chart/Chart.yaml", "name: chart");
  Write("bin/helm", "#!/bin/sh\nkill -INT $PPID\ncat manifests/map.yaml");
  std::filesystem::permissions(PathOf("bin/helm"), std::filesystem::perms::owner_all);
  Write("i.yaml", R"(steps:
- install: {chart: ./chart, name: signal}
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- jobs: {runsOn: linux, count: 100000, every: 10s}
- wait: 20d)");
  const Ran ran = Arcsim("serve i.yaml", "PATH=$PWD/bin:$PATH");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.output, HasSubstr("stopped while the scenario was playing"));
  EXPECT_FALSE(std::filesystem::exists(PathOf("arcsim.kubeconfig")));
}

TEST_F(NothingLostTest, SweptCredentialsAreRedactedAndOtherValuesAreNot) {
  const Ran ran = Arcsim(
      "bench s.yaml --sweep linux.githubConfigSecret.github_token=hunter1,hunter2 --sweep "
      "linux.maxRunners=7 "
      "--sweep 'linux.annotations={a: \"http://me:hunter3@proxy\"}' --json json --csv csv --html "
      "html");
  EXPECT_EQ(ran.status, 0) << ran.output;
  for (const std::string& report : {ran.output, Read("json"), Read("csv"), Read("html")})
    EXPECT_THAT(report, AllOf(Not(HasSubstr("hunter")), HasSubstr("[redacted] #2")));
  EXPECT_THAT(Read("csv"), HasSubstr(",7,"));
}

TEST_F(NothingLostTest, WhatIsTooLargeIsCalledThat) {
  for (const auto& [step, message] :
       StringMap{{"install: {chart: controller, name: b, values: {replicaCount: 1000000}}",
                  "`replicas: 1000000`, and arcsim's limit is 100000 pods"},
                 {"install: {chart: scale-set, name: b, values: {minRunners: 1000000}}",
                  "`minRunners: 1000000`, and arcsim's limit is 100000 pods"},
                 {"jobs: {runsOn: b, rate: 2000000/s, count: 1}", "is too large"}}) {
    Write("large.yaml",
          fmt::format("steps:\n- install: {{chart: controller}}\n- {}\n- expect: {{jobs: {{}}}}",
                      step));
    const Ran ran = Arcsim("run large.yaml");
    EXPECT_EQ(ran.status, 2) << step;
    EXPECT_THAT(ran.output, AllOf(HasSubstr("large.yaml:3"), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace arcsim::cli
