#include <gmock/gmock.h>

#include "core/base/files.h"
#include "sim/scenario/load.h"
#include "sim/scenario/not_modelled.h"
#include "sim/scenario/simulate.h"

namespace arcsim::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Strings NotesOfRun(const std::string& yaml) {
  FileCache files;
  const Scenario scenario = LoadScenario(ParseScenarioText(yaml, "test.yaml"), {}, files).front();
  const reports::ScenarioResult result = Simulate(scenario).result;
  EXPECT_EQ(result.verdict, reports::Verdict::kPassed) << yaml;
  return result.notes;
}

std::string ApplyingPod(const std::string& spec) {
  return "steps:\n- wait: 1s\n- apply: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: " +
         spec + "}\n";
}

TEST(ModelNotesTest, TheManualListsEveryNote) {
  const std::string manual = ReadFile("docs/fidelity.md");
  for (const NotModelled& row : NotModelledTable()) EXPECT_THAT(manual, HasSubstr(row.note));
}

TEST(ModelNotesTest, WhatIsOnlyStoredGivesOneNote) {
  EXPECT_THAT(NotesOfRun(R"(steps:
- apply:
  - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {}}}
  - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: b}, spec: {podSelector: {}}})"),
              ElementsAre("NetworkPolicy default/a: network policies are not enforced"));
  EXPECT_THAT(NotesOfRun(ApplyingPod(
                  "{containers: [{name: a, image: a, livenessProbe: {exec: {command: [x]}}}]}")),
              ElementsAre("Pod default/a: probes are not run, and always pass"));
}

TEST(ModelNotesTest, WhatIsModelledGivesNone) {
  EXPECT_THAT(NotesOfRun(R"(format: 2
steps:
- install: {chart: controller, values: {flags: {healthProbeBindAddress: ":8081"}}}
- install: {chart: scale-set, values: {minRunners: 1, containerMode: {type: dind}}}
- expect: {runners: {online: true}, within: 5m})"),
              IsEmpty());
  EXPECT_THAT(NotesOfRun(ApplyingPod("{containers: [{name: a, image: a, lifecycle: {preStop: "
                                     "{exec: {command: [sleep, '5']}}}}]}")),
              IsEmpty());
}

TEST(ModelNotesTest, FormatOneSaysWhenARunLeansOnIt) {
  for (const auto& [scenario, leniency] : std::vector<std::pair<std::string, std::string>>{
           {ApplyingPod("{containers: [{name: a, image: ghcr.io/actions/actions-runner}]}"),
            "image would not work"},
           {ApplyingPod("{containers: [{name: a, image: a}], volumes: [{name: v, "
                        "persistentVolumeClaim: {claimName: c}}]}"),
            "without binding it"},
           {"steps: [{jobs: {runsOn: nobody}}, {wait: 25h}]", "wait for longer"}}) {
    EXPECT_THAT(NotesOfRun(scenario), ElementsAre(HasSubstr(leniency)));
    EXPECT_THAT(NotesOfRun("format: 2\n" + scenario), IsEmpty());
  }
  EXPECT_THAT(NotesOfRun("steps: [{jobs: {runsOn: nobody}}, {wait: 23h}]"), IsEmpty());
}

TEST(ModelNotesTest, AVariantsFormatLeavesTheScenariosOwnSettings) {
  FileCache files;
  const Node root = ParseScenarioText(
      "{github: {queueTimeout: 1h}, variants: {a: {format: 2}}, steps: []}", "test.yaml");
  const github::Parameters github = LoadScenario(root, {}, files).front().settings.world.github;
  EXPECT_EQ(github.queue_timeout, 1h);
  EXPECT_EQ(github.pickup_timeout, 60s);
}

}  // namespace
}  // namespace arcsim::sim
