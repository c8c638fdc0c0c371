#include "controller/legacy/runner_pod.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/yaml.h"

namespace arcsim::legacy {
namespace {

using testing::ElementsAre;

const Traits& kOlder = kTraitsByVersion[0];
const Traits& kNewer = kTraitsByVersion[1];

Result<Json> PodFor(std::string_view spec, const Traits& traits) {
  Json runner = ParseYamlValue(
      "{metadata: {name: build-1, namespace: ci}, status: {registration: {token: secret}}}");
  runner["spec"] = ParseYamlValue(spec);
  return NewRunnerPod(kube::Object(Share(runner)), {.traits = traits}, "https://github.com/");
}

// Each container as "name=image".
Strings ImagesFor(std::string_view spec, const Traits& traits) {
  const Json pod = *PodFor(spec, traits);
  Strings images;
  for (const Json& container : Items(pod, "spec", "containers")) {
    images.push_back(Text(container, "name") + "=" + Text(container, "image"));
  }
  return images;
}

// The last of a repeated variable wins.
StringMap RunnerEnvFor(std::string_view spec, const Traits& traits) {
  const Json pod = *PodFor(spec, traits);
  StringMap env;
  for (const Json& variable :
       Items(FindItem(At(pod, "spec", "containers"), "name", "runner"), "env")) {
    env[Text(variable, "name")] = Text(variable, "value");
  }
  return env;
}

TEST(RunnerPodTest, TheRunnerIsToldHowToRegister) {
  for (const Traits& traits : kTraitsByVersion) {
    StringMap env = RunnerEnvFor("{repository: a/b, labels: [gpu, large]}", traits);
    EXPECT_EQ(env["RUNNER_NAME"], "build-1");
    EXPECT_EQ(env["RUNNER_TOKEN"], "secret");
    EXPECT_EQ(env["RUNNER_REPO"], "a/b");
    EXPECT_EQ(env["RUNNER_LABELS"], "gpu,large");
    EXPECT_EQ(env["RUNNER_EPHEMERAL"], "true");
  }
}

TEST(RunnerPodTest, DockerRunsBesideTheRunnerUnlessItRunsWithin) {
  for (const Traits& traits : kTraitsByVersion) {
    EXPECT_THAT(ImagesFor("sidecarContainers: [{name: db, image: postgres}]", traits),
                ElementsAre("runner=summerwind/actions-runner:latest", "docker=docker:dind",
                            "db=postgres"));
    EXPECT_THAT(ImagesFor("{image: own, dockerdWithinRunnerContainer: true}", traits),
                ElementsAre("runner=own"));
  }
}

TEST(RunnerPodTest, OwnContainersReplaceTheDefaultsOrAreCompleted) {
  const std::string_view spec = "containers: [{name: runner, image: own}]";
  EXPECT_THAT(ImagesFor(spec, kOlder), ElementsAre("runner=own"));
  EXPECT_THAT(ImagesFor(spec, kNewer), ElementsAre("runner=own", "docker=docker:dind"));
  EXPECT_EQ(RunnerEnvFor(spec, kOlder)["RUNNER_TOKEN"], "secret");
}

TEST(RunnerPodTest, TheRewriteLeavesADisabledDaemonWithoutAnImage) {
  const std::string_view spec = "{image: own, dockerEnabled: false}";
  EXPECT_THAT(ImagesFor(spec, kOlder), ElementsAre("runner=own"));
  EXPECT_THAT(ImagesFor(spec, kNewer), ElementsAre("runner=own", "docker="));
}

TEST(RunnerPodTest, TheRewriteLetsArcsEnvWin) {
  const std::string_view spec = "env: [{name: RUNNER_WORKDIR, value: /mine}]";
  EXPECT_EQ(RunnerEnvFor(spec, kOlder)["RUNNER_WORKDIR"], "/mine");
  EXPECT_EQ(RunnerEnvFor(spec, kNewer)["RUNNER_WORKDIR"], "/runner/_work");
}

TEST(RunnerPodTest, TheDaemonNeedsTheRunnerVolume) {
  EXPECT_TRUE(PodFor("volumeSizeLimit: '0'", kOlder).ok());
  EXPECT_FALSE(PodFor("volumeSizeLimit: '0'", kNewer).ok());
}

}  // namespace
}  // namespace arcsim::legacy
