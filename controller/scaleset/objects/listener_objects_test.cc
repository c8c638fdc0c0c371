#include "controller/scaleset/objects/listener_objects.h"

#include <gmock/gmock.h>

#include "controller/runtime/panic.h"
#include "core/base/yaml.h"

namespace arcsim::scaleset {
namespace {

Listener ListenerWith(std::string_view more_spec) {
  Json listener = ParseYamlValue(R"(
    metadata: {namespace: systems, name: linux-listener, labels: {tier: listener}}
    spec:
      githubConfigUrl: https://github.com/acme
      githubConfigSecret: github
      autoscalingRunnerSetNamespace: runners
      autoscalingRunnerSetName: linux
      ephemeralRunnerSetName: linux-abcde
      runnerScaleSetId: 3
      maxRunners: 5
      image: arc)");
  listener["spec"].update(ParseYamlValue(more_spec));
  return Listener(kube::Object(Share(std::move(listener))));
}

std::string ConfigFile(const char* version, std::string_view more_spec) {
  const Result<Json> secret = NewListenerConfig(Settings(releases::Release{version}),
                                                ListenerWith(more_spec), {.token = "a&b"}, "");
  return kube::SecretValue(kube::Object(Share(*secret)), "config.json").value_or("");
}

Json PodWithTemplate(const std::string& pod_template) {
  return *NewListenerPod(Settings(releases::Release()), ListenerWith("template: " + pod_template));
}

TEST(ListenerConfigTest, IsWrittenAsGoWritesIt) {
  EXPECT_EQ(
      ConfigFile("0.14.2", "metrics: {histograms: {h: {buckets: [0.5, 2.0], labels: [name]}}}"),
      R"({"configure_url":"https://github.com/acme","vault_type":"","vault_lookup_key":"",)"
      R"("github_app_id":"","github_app_installation_id":0,"github_app_private_key":"",)"
      R"("github_token":"a\u0026b","ephemeral_runner_set_namespace":"runners",)"
      R"("ephemeral_runner_set_name":"linux-abcde","max_runners":5,"min_runners":0,)"
      R"("runner_scale_set_id":3,"runner_scale_set_name":"linux","server_root_ca":"",)"
      R"("log_level":"debug","log_format":"text","metrics_addr":":8080",)"
      R"("metrics_endpoint":"/metrics",)"
      R"("metrics":{"histograms":{"h":{"labels":["name"],"buckets":[0.5,2]}}}})"
      "\n");
}

TEST(ListenerConfigTest, HasTheKeysOfItsRelease) {
  EXPECT_THAT(ConfigFile("0.10.1", "{}"), testing::HasSubstr(R"("appID":0,"appInstallationID":0)"));
  EXPECT_THAT(ConfigFile("0.11.0", "{}"),
              testing::HasSubstr(R"("app_id":0,"app_installation_id")"));
}

TEST(ListenerConfigTest, NamesAVaultInPlaceOfTheCredentials) {
  const std::string config =
      ConfigFile("0.14.2", "vaultConfig: {type: azure_key_vault, azureKeyVault: {tenantId: t}}");
  EXPECT_THAT(config, testing::HasSubstr(
                          R"("vault_lookup_key":"github","azure_key_vault":{"tenant_id":"t",)"));
  EXPECT_THAT(config, testing::Not(testing::HasSubstr("github_token")));
  EXPECT_THROW(ConfigFile("0.14.2", "vaultConfig: {}"), runtime::Panic);
}

TEST(ListenerPodTest, TemplateAppendsReplacesAndClears) {
  const Json pod = PodWithTemplate(R"({
    metadata: {labels: {tier: template, team: ci}, annotations: {note: here}},
    spec: {serviceAccountName: other, nodeSelector: {pool: system}, volumes: [{name: extra}],
           containers: [{name: listener, image: mine, env: [{name: A}]}, {name: sidecar}]}})");
  EXPECT_EQ(At(pod, "metadata", "labels"), ParseYamlValue("{tier: listener, team: ci}"));
  EXPECT_EQ(Text(pod, "metadata", "annotations", "note"), "here");

  const Json& spec = At(pod, "spec");
  EXPECT_EQ(Text(spec, "serviceAccountName"), "linux-listener");
  EXPECT_EQ(At(spec, "nodeSelector"), ParseYamlValue("{pool: system}"));
  EXPECT_EQ(Text(spec, "restartPolicy"), "Never");
  EXPECT_FALSE(Has(spec, "terminationGracePeriodSeconds"));
  EXPECT_THAT(Items(spec, "volumes"), testing::SizeIs(2));
  ASSERT_THAT(Items(spec, "containers"), testing::SizeIs(2));
  EXPECT_EQ(Text(Items(spec, "containers")[0], "image"), "mine");
  EXPECT_THAT(Items(Items(spec, "containers")[0], "env"), testing::SizeIs(2));
}

TEST(ListenerPodTest, ListenerSettingsAfterASidecarAreLost) {
  const Json pod =
      PodWithTemplate("{spec: {containers: [{name: sidecar}, {name: listener, image: mine}]}}");
  EXPECT_EQ(Text(Items(pod, "spec", "containers")[0], "image"), "arc");
}

TEST(ListenerPodTest, MetricsAddressNeedsAPort) {
  Settings settings(releases::Release{});
  settings.listener_metrics_address = "8080";
  EXPECT_EQ(NewListenerPod(settings, ListenerWith("{}")).status().message(),
            "failed to convert metrics server address to container port: address 8080: missing "
            "port in address");
}

}  // namespace
}  // namespace arcsim::scaleset
