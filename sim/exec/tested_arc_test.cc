#include "sim/exec/tested_arc.h"

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/net/real/scratch_folder.h"
#include "sim/scenario/testing.h"

namespace arcsim::exec {
namespace {

namespace fs = std::filesystem;

std::string PlayedWith(const Options& options, const std::string& yaml) {
  const TestedArc arc(options);
  sim::FileCache files;
  const sim::Scenario scenario =
      sim::LoadScenario(sim::ParseScenarioText(yaml, "test.yaml"), arc.Adjust({}), files).front();
  return reports::ShowResult(arc.Play(scenario, {}).result, false);
}

std::string ComplaintAbout(const Options& options) {
  try {
    const TestedArc arc(options);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(TestedArcTest, ArcsimsOwnProgramsRunAJobBehindAProxy) {
  const std::string arcsim = fs::canonical("/proc/self/exe").parent_path() / "../arcsim";
  EXPECT_THAT(PlayedWith({.controller = arcsim, .listener = arcsim, .longest_pause = "10s"}, R"(
arc: 0.13.1
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8081", listenerEndpoint: /m}}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigUrl: https://ghes.example.test:8443/acme
        proxy: {https: {url: "http://proxy.example.test:3128"}}
  - jobs: {runsOn: linux, duration: 1s}
  - expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {metrics: {name: gha_completed_jobs_total, value: 1}, within: 1m}
  - expect: {metrics: {name: gha_controller_running_listeners, value: 1}, within: 1m}
  - uninstall: {name: linux}
  - expect: {calls: {operation: closeSession}, within: 1m}
)"),
              ::testing::StartsWith("PASS"));
}

TEST(TestedArcTest, AScriptSeesTheFilesThatItNamesAndNoOthers) {
  const net::ScratchFolder folder;
  WriteFile(folder / "named", "seen\n");
  WriteFile(folder / "other", "");
  WriteFile(folder / "script-1.2.3",
            fmt::format("#!/bin/sh\ncat {0}/named\nls {0}\nexit 3\n", folder.path().string()));
  fs::permissions(folder / "script-1.2.3", fs::perms::owner_all);
  EXPECT_THAT(PlayedWith({.listener = folder / "script-{version}", .longest_pause = "10s"}, R"(
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: a, namespace: default}
      spec: {restartPolicy: Never, containers: [{name: a, image: "arc:1.2.3", command: [/ghalistener]}]}
  - expect:
      objects: {kind: Pod, status: {containerStatuses: [{state: {terminated: {exitCode: 3}}}]}}
      within: 1m
  - expect: {logs: {message: {$in: [seen, named]}}, count: 2}
  - expect: {logs: {}, count: 2}
)"),
              ::testing::StartsWith("PASS"));
}

TEST(TestedArcTest, RefusesWhatCannotBeRun) {
  using ::testing::HasSubstr;
  const net::ScratchFolder folder;
  EXPECT_THAT(ComplaintAbout({.listener = folder.path()}), HasSubstr("listener: there is no file"));
  WriteFile(folder / "text", "words");
  EXPECT_THAT(ComplaintAbout({.controller = folder / "text"}), HasSubstr("is not executable"));
  fs::permissions(folder / "text", fs::perms::owner_all);
  EXPECT_THAT(ComplaintAbout({.controller = folder / "text"}), HasSubstr("nor a script"));
  EXPECT_THAT(ComplaintAbout({.longest_pause = "1s"}), HasSubstr("needs --exec-controller"));
  EXPECT_THAT(ComplaintAbout({.controller = "/bin/sh", .longest_pause = "soon"}),
              HasSubstr("takes a duration"));
  EXPECT_THAT(ComplaintAbout({.clock = "real"}), HasSubstr("--exec-clock needs --exec-controller"));
  EXPECT_THAT(ComplaintAbout({.controller = "/bin/sh", .clock = "fast"}),
              HasSubstr("`virtual` or `real`"));
  EXPECT_FALSE(TestedArc().has_binaries());
}

TEST(TestedArcTest, SaysWhyItFallsBackOnRealTime) {
  const TestedArc fallen({.controller = "/bin/sh"});
  EXPECT_TRUE(fallen.in_real_time());
  EXPECT_THAT(fallen.fallback_note(), ::testing::EndsWith("/bin/sh is not a Go program"));
  EXPECT_EQ(TestedArc({.controller = "/bin/sh", .clock = "real"}).fallback_note(), "");
}

}  // namespace
}  // namespace arcsim::exec
