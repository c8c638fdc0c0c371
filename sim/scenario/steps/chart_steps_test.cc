#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/net/real/scratch_folder.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

TEST(ChartVersionTest, ASuffixReachesTheChartsLabelsButNotTheImageOrTheAppsVersion) {
  EXPECT_TRUE(testing::Passes(R"(steps:
- install: {chart: controller, version: 0.10.1-rc1}
- expect:
    objects: {kind: Deployment, labels: {helm.sh/chart: gha-rs-controller-0.10.1-rc1, app.kubernetes.io/version: 0.10.1}}
    all: {spec: {template: {metadata: {labels: {app.kubernetes.io/version: 0.10.1-rc1}}, spec: {containers: [{image: {$regex: ':0.10.1$'}}]}}}}
- upgrade: {name: arc, version: 0.10.1+abc}
  error: {code: 422}
- upgrade: {name: arc, version: 0.11.0-rc1+abc}
- expect: {objects: {kind: Deployment, spec: {template: {metadata: {labels: {app.kubernetes.io/version: 0.11.0-rc1_abc}}}}}})"));
}

// Stands in for helm. It logs the chart's path, and prints the chart's output.yaml and a ConfigMap
// that says what it was given.
constexpr std::string_view kStandInHelm = R"(#!/bin/sh
while read -r line; do values="$values$line "; done
echo "$9" >>"${0%/*}/calls"
while IFS= read -r line; do echo "$line"; done <"$9/output.yaml"
echo "---"
echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: $8}, data: {chart: '$9', values: '$values'}}"
)";

constexpr std::string_view kControllerOutput = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: controller
  labels:
    app.kubernetes.io/part-of: gha-rs-controller
    actions.github.com/controller-service-account-name: boss
    actions.github.com/controller-service-account-namespace: office
spec:
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec: {containers: [{name: idle, image: example.com/idle}]}
)";

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is changed while there is one thread.
class ChartFolderTest : public ::testing::Test {
 protected:
  ChartFolderTest() {
    Write("bin/helm", kStandInHelm);
    std::filesystem::permissions(folder_ / "bin/helm", std::filesystem::perms::owner_all);
    for (const std::string version : {"0.14.2", "master"}) {
      WriteChart(version + "/gha-runner-scale-set-controller", kControllerOutput);
      WriteChart(version + "/gha-runner-scale-set", "");
    }
    setenv("PATH", (folder_ / "bin").c_str(), 1);
  }
  ~ChartFolderTest() override { setenv("PATH", path_.c_str(), 1); }

  void Write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    WriteFile(folder_ / name, content);
  }

  void WriteChart(const std::string& name, std::string_view output) const {
    Write(name + "/Chart.yaml", "appVersion: 0.14.2");
    Write(name + "/output.yaml", output);
  }

  Scenario Load(const std::string& yaml) const {
    FileCache files;
    return LoadScenario(ParseScenarioText(yaml, "test.yaml"), options_, files).front();
  }

  reports::ScenarioResult Passing(const std::string& yaml) const {
    reports::ScenarioResult result = Simulate(Load(yaml)).result;
    EXPECT_EQ(result.verdict, reports::Verdict::kPassed) << reports::ShowResult(result, false);
    return result;
  }

  std::string LoadError(const std::string& yaml) const {
    try {
      Load(yaml);
    } catch (const InputError& error) {
      return ReplaceAll(error.what(), folder_.path().string(), "DIR");
    }
    return "";
  }

  const std::string path_ = std::getenv("PATH");
  const net::ScratchFolder folder_;
  LoadOptions options_{.charts = folder_ / "{version}", .any_version = true};
};
// NOLINTEND(concurrency-mt-unsafe)

TEST_F(ChartFolderTest, ChartsGetTheBuiltInDefaultsAndTheVersionAsTheImagesTag) {
  options_.releases = {"master"};
  const reports::ScenarioResult result = Passing(R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, values: {controllerServiceAccount: {name: mine}}}
- expect: {objects: {kind: CustomResourceDefinition, name: widgets.example.com}}
- expect:
    objects: {kind: ConfigMap, namespace: arc-systems, name: arc}
    all: {data: {chart: {$regex: /master/gha-runner-scale-set-controller$}, values: 'image: tag: master '}}
- expect:
    objects: {kind: ConfigMap, namespace: arc-runners, name: arc-runner-set}
    all:
      data:
        chart: {$regex: /master/gha-runner-scale-set$}
        values: {$contains: 'name: mine namespace: office githubConfigSecret: github_token:'})");
  EXPECT_EQ(result.arc, "master");
}

TEST_F(ChartFolderTest, AnUpgradeTakesTheOtherVersionsChartAndKeepsOnlyATagThatWasGiven) {
  Passing(R"(steps:
- install: {chart: controller}
- upgrade: {name: arc, version: master}
- expect: {objects: {kind: ConfigMap, data: {chart: {$contains: /master/}, values: {$contains: master}}}}
- upgrade: {name: arc, values: {image: {tag: mine}}}
- upgrade: {name: arc, version: 0.14.2}
- expect: {objects: {kind: ConfigMap, data: {chart: {$contains: /0.14.2/}, values: {$contains: mine}}}})");
}

TEST_F(ChartFolderTest, AScaleSetWithNoControllerIsRefusedAsByTheBuiltInChart) {
  Passing(R"(steps:
- install: {chart: scale-set}
  error: {message: {$contains: No gha-rs-controller deployment found}})");
}

TEST_F(ChartFolderTest, HelmRunsOnceForTheSameInputsAndNoValueIsSaidToBeIgnored) {
  for (const int value : {1, 1, 2, 1}) {
    const std::string yaml =
        fmt::format("steps: [{{install: {{chart: controller, values: {{new: {}}}}}}}]", value);
    EXPECT_THAT(Passing(yaml).notes, ::testing::IsEmpty());
  }
  EXPECT_EQ(std::ranges::count(ReadFile(folder_ / "bin/calls"), '\n'), 2);
}

TEST_F(ChartFolderTest, TheLegacyChartStaysBuiltIn) {
  Passing("{arc: absent, steps: [{install: {chart: legacy, version: 0.12.7}}]}");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "bin/calls"));
}

TEST_F(ChartFolderTest, WhatIsMissingIsBadInputThatNamesTheFlag) {
  using ::testing::StartsWith;
  EXPECT_EQ(LoadError("steps:\n- install: {chart: controller}\n- upgrade: {name: arc, version: x}"),
            "test.yaml:3: --charts: there is no folder DIR/x");
  EXPECT_THAT(LoadError("steps: [{install: {chart: scale-set, version: bin}}]"),
              StartsWith("test.yaml:1: --charts: there is no DIR/bin/gha-runner-scale-set/Chart"));
  EXPECT_THAT(LoadError("{arc: pull/1, steps: [{install: {chart: controller}}]}"),
              StartsWith(R"(test.yaml:1: --charts: the version "pull/1" becomes the tag)"));
  EXPECT_THAT(LoadError("{arc: 0.10, steps: []}"), ::testing::EndsWith("put it in quotes"));

  std::filesystem::remove(folder_ / "bin/helm");
  const reports::ScenarioResult result =
      Simulate(Load("steps: [{install: {chart: controller}}]")).result;
  ASSERT_EQ(result.verdict, reports::Verdict::kInvalid);
  EXPECT_THAT(result.failures.at(0).message, StartsWith("--charts needs the helm program"));
}

TEST_F(ChartFolderTest, ChartsAloneDoNotAllowAVersionThatIsNotModelled) {
  options_.any_version = false;
  for (const char* yaml :
       {"{arc: master, steps: []}", "steps: [{install: {chart: controller, version: master}}]"}) {
    EXPECT_THAT(LoadError(yaml), ::testing::HasSubstr(R"(unknown release "master")"));
  }
}

}  // namespace
}  // namespace arcsim::sim
