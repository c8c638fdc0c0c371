#include "controller/charts/testing.h"

namespace arcsim::charts {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Not;

Strings ArgumentsWith(std::string_view values, const std::string& version = "0.14.2") {
  const Json objects = RenderByName(ControllerWith(values, version));
  const Json& pod = At(objects, "Deployment/arc-gha-rs-controller", "spec", "template", "spec");
  return ToStrings(At(FindItem(At(pod, "containers"), "name", "manager"), "args"));
}

TEST(ControllerChartTest, ByDefaultItWatchesTheClusterWithMetricsOff) {
  EXPECT_THAT(
      KeysOf(RenderByName(ControllerWith("{}"))),
      ElementsAre("ClusterRole/arc-gha-rs-controller", "ClusterRoleBinding/arc-gha-rs-controller",
                  "Deployment/arc-gha-rs-controller", "Role/arc-gha-rs-controller-listener",
                  "RoleBinding/arc-gha-rs-controller-listener",
                  "ServiceAccount/arc-gha-rs-controller"));
  EXPECT_THAT(
      ArgumentsWith("{}"),
      ElementsAre("--auto-scaling-runner-set-only", "--log-level=debug", "--log-format=text",
                  "--runner-max-concurrent-reconciles=2", "--update-strategy=immediate",
                  "--listener-metrics-addr=0", "--listener-metrics-endpoint=", "--metrics-addr=0"));
}

TEST(ControllerChartTest, ValuesBecomeFlags) {
  const Strings args = ArgumentsWith(
      "{replicaCount: 2, flags: {logLevel: null, excludeLabelPropagationPrefixes: [a/, b/]}}");
  EXPECT_THAT(
      args, IsSupersetOf({"--enable-leader-election", "--leader-election-id=arc-gha-rs-controller",
                          "--exclude-label-propagation-prefix=a/",
                          "--exclude-label-propagation-prefix=b/"}));
  EXPECT_THAT(args, Not(Contains("--log-level=debug")));
}

TEST(ControllerChartTest, FlagsThatAReleaseDroppedAreIgnored) {
  const std::string_view values =
      R"(flags: {updateStrategy: eventual, runnerMaxConcurrentReconciles: 9,
    autoscalingListenerMaxConcurrentReconciles: 0, terminatedRunnerPodGracePeriodSeconds: 0})";
  EXPECT_THAT(IgnoredValues(ControllerWith(values, "0.15.0")),
              ElementsAre("flags.runnerMaxConcurrentReconciles", "flags.updateStrategy"));
  EXPECT_THAT(
      ArgumentsWith(values, "0.15.0"),
      ElementsAre("--auto-scaling-runner-set-only", "--log-level=debug", "--log-format=text",
                  "--autoscaling-runner-set-max-concurrent-reconciles=2",
                  "--ephemeral-runner-set-max-concurrent-reconciles=2",
                  "--ephemeral-runner-max-concurrent-reconciles=4", "--listener-metrics-addr=0",
                  "--listener-metrics-endpoint=", "--metrics-addr=0"));
}

TEST(ControllerChartTest, WatchingOneNamespaceNeedsNoClusterRole) {
  const Json objects =
      RenderByName(ControllerWith("{fullnameOverride: c, flags: {watchSingleNamespace: ci}}"));
  EXPECT_FALSE(Has(objects, "ClusterRole/c"));
  EXPECT_EQ(Text(objects, "Role/c-single-namespace", "metadata", "namespace"), "arc-systems");
  const Json& binding = At(objects, "RoleBinding/c-single-namespace-watch");
  EXPECT_EQ(Text(binding, "metadata", "namespace"), "ci");
  EXPECT_EQ(At(binding, "subjects"),
            Yaml("[{kind: ServiceAccount, name: c, namespace: arc-systems}]"));
}

TEST(ControllerChartTest, ItRefusesWhatUpstreamRefuses) {
  EXPECT_EQ(RefusalOf(ControllerWith("serviceAccount: {name: default}")),
            "serviceAccount.name cannot be set to 'default'");
  EXPECT_EQ(RefusalOf(ControllerWith("serviceAccount: {create: false}")),
            "serviceAccount.name must be set if serviceAccount.create is false");
  EXPECT_EQ(RefusalOf(ControllerWith("metrics: {controllerManagerAddr: localhost}")),
            "Values.metrics.controllerManagerAddr must end with a numeric port");
}

}  // namespace
}  // namespace arcsim::charts
