#include "controller/charts/testing.h"
#include "core/base/encoding.h"

namespace arcsim::charts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json ScaleSetOf(std::string_view values) {
  return At(RenderByName(ScaleSetWith(values)), "AutoscalingRunnerSet/linux");
}

Json RunnerPodOf(std::string_view values) {
  return At(ScaleSetOf(values), "spec", "template", "spec");
}

TEST(ScaleSetChartTest, TheScaleSetNamesEveryObjectThatHasAFinalizer) {
  for (const std::string mode : {"none", "dind", "kubernetes", "kubernetes-novolume"}) {
    Json objects = RenderByName(ScaleSetWith("containerMode: {type: " + mode + "}"));
    Strings named;
    for (const auto& [key, name] :
         Entries(objects, "AutoscalingRunnerSet/linux", "metadata", "annotations")) {
      if (key.starts_with("actions.github.com/cleanup-")) named.push_back(AsText(name));
    }
    Strings protected_objects;
    for (const Json& object : objects) {
      if (!Has(object, "metadata", "finalizers")) continue;
      protected_objects.push_back(Text(object, "metadata", "name"));
    }
    EXPECT_EQ(protected_objects.size(), objects.size() - 1) << mode;
    EXPECT_THAT(named, testing::UnorderedElementsAreArray(protected_objects)) << mode;
  }
}

TEST(ScaleSetChartTest, WhatTheUserBringsIsNotMade) {
  const Json objects = RenderByName(
      ScaleSetWith("{githubConfigSecret: mine, template: {spec: {serviceAccountName: own}}}"));
  EXPECT_THAT(KeysOf(objects),
              ElementsAre("AutoscalingRunnerSet/linux", "Role/linux-gha-rs-manager",
                          "RoleBinding/linux-gha-rs-manager"));
  const Json& spec = At(objects, "AutoscalingRunnerSet/linux", "spec");
  EXPECT_EQ(Text(spec, "githubConfigUrl"), "https://github.com/acme");
  EXPECT_EQ(Text(spec, "githubConfigSecret"), "mine");
  EXPECT_EQ(Text(spec, "template", "spec", "serviceAccountName"), "own");
}

TEST(ScaleSetChartTest, AnUnquotedInstallationIdIsMangledAsHelmManglesIt) {
  const Json objects = RenderByName(ScaleSetWith(R"(githubConfigSecret:
    {github_app_id: 1, github_app_installation_id: 12345678, github_app_private_key: key})"));
  EXPECT_EQ(
      Text(objects, "Secret/linux-gha-rs-github-secret", "data", "github_app_installation_id"),
      EncodeBase64("1.2345678e+07"));
}

TEST(ScaleSetChartTest, EvenAnIgnoredValueChangesTheHash) {
  const auto hash = [](std::string_view values) {
    return Text(ScaleSetOf(values), "metadata", "annotations", "actions.github.com/values-hash");
  };
  EXPECT_EQ(hash("{}").size(), 63);
  EXPECT_NE(hash("{}"), hash("restart: 1"));
}

TEST(ScaleSetChartTest, TheChartsLabelsWinOverTheUsers) {
  const Json labels = At(ScaleSetOf(R"(
    labels: {app.kubernetes.io/name: mine, team: 7, tier: all}
    resourceMeta: {autoscalingRunnerSet: {labels: {tier: one}}})"),
                         "metadata", "labels");
  EXPECT_EQ(Text(labels, "app.kubernetes.io/name"), "linux");
  EXPECT_EQ(Text(labels, "team"), "7");
  EXPECT_EQ(Text(labels, "tier"), "one");
}

TEST(ScaleSetChartTest, AModeAddsOnlyWhatTheUserHasNotSet) {
  const Json pod = RunnerPodOf(R"(
    containerMode: {type: dind}
    template:
      spec:
        containers: [{name: dind}, {name: side}, {name: runner, env: [{name: DOCKER_HOST, value: x}]}]
        volumes: [{name: cache}, {name: work, hostPath: {path: /work}}])");
  EXPECT_THAT(NamesOf(At(pod, "initContainers")), ElementsAre("init-dind-externals", "dind"));
  EXPECT_THAT(NamesOf(At(pod, "containers")), ElementsAre("runner", "side"));
  EXPECT_THAT(NamesOf(At(pod, "volumes")),
              ElementsAre("dind-sock", "dind-externals", "work", "cache"));
  EXPECT_TRUE(Has(FindItem(At(pod, "volumes"), "name", "work"), "hostPath"));
  EXPECT_EQ(At(Items(pod, "containers").front(), "env"), Yaml(R"([
    {name: DOCKER_HOST, value: x}, {name: RUNNER_WAIT_FOR_DOCKER_IN_SECONDS, value: "120"}])"));
}

TEST(ScaleSetChartTest, AServerCertificateIsMountedAndTrusted) {
  const Json pod = RunnerPodOf(R"(githubServerTLS:
    {runnerMountPath: /certs/, certificateFrom: {configMapKeyRef: {name: ca, key: ca.crt}}})");
  const Json& runner = FindItem(At(pod, "containers"), "name", "runner");
  EXPECT_EQ(Text(FindItem(At(runner, "env"), "name", "NODE_EXTRA_CA_CERTS"), "value"),
            "/certs/ca.crt");
  EXPECT_EQ(At(runner, "volumeMounts"),
            Yaml("[{name: github-server-tls-cert, mountPath: /certs/ca.crt, subPath: ca.crt}]"));
  EXPECT_THAT(NamesOf(At(pod, "volumes")), ElementsAre("github-server-tls-cert"));
}

TEST(ScaleSetChartTest, ItRefusesWhatUpstreamRefuses) {
  const std::pair<std::string, std::string> cases[] = {
      {"githubConfigUrl: /", ".Values.githubConfigUrl is required"},
      {"githubConfigSecret: ''", "Values.githubConfigSecret is required"},
      {"githubConfigSecret: {}", "provide .Values.githubConfigSecret.github_token or"},
      {"githubConfigSecret: {github_app_id: 1}", "github_app_installation_id and"},
      {"{minRunners: 2, maxRunners: 1}", "maxRunners has to be greater or equal to minRunners"},
      {"minRunners: -1", "minRunners has to be greater or equal to 0"},
      {"scaleSetLabels: ['']", "scaleSetLabels contains an empty string"},
      {"keyVault: {type: safe}", "Unsupported keyVault type: safe"},
      {"runnerScaleSetName: " + std::string(46, 'x'), "Name must have up to 45 characters"}};
  for (const auto& [values, message] : cases) {
    EXPECT_THAT(RefusalOf(ScaleSetWith(values)), HasSubstr(message));
  }
}

}  // namespace
}  // namespace arcsim::charts
