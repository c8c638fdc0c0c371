#include "sim/world/helm.h"

#include <gmock/gmock.h>

#include "sim/world/testing.h"

namespace arcsim::sim {
namespace {

class HelmReleaseTest : public testing::WorldTest {
 protected:
  std::string InstallController(const std::string& values = "{}", std::string ns = "",
                                std::string version = "0.14.2") {
    return ErrorOf(helm.Install(admin, WithDefaults({.chart = charts::Chart::kController,
                                                     .ns = std::move(ns),
                                                     .version = std::move(version),
                                                     .values = ParseYamlValue(values)})));
  }

  std::string Upgrade(Helm::Upgrade upgrade) {
    return ErrorOf(helm.UpgradeRelease(admin, {"", "arc"}, std::move(upgrade)));
  }

  Json Deployment() const { return Stored("Deployment", controller); }

  Helm helm{world};
  const kube::Key controller{"arc-systems", "arc-gha-rs-controller"};
};

TEST(HelmValuesTest, MapsMergeAndListsAndNullReplace) {
  Json values = ParseYamlValue("{map: {a: 1, b: 1}, list: [1, 2], gone: {a: 1}}");
  MergeValues(values, ParseYamlValue("{map: {b: 2}, list: [3], gone: null}"));
  EXPECT_EQ(values, ParseYamlValue("{map: {a: 1, b: 2}, list: [3], gone: null}"));
}

TEST(HelmValuesTest, DefaultsFillInOnlyWhatIsNotGiven) {
  const HelmRelease scale_set = WithDefaults({.chart = charts::Chart::kScaleSet,
                                              .name = "linux",
                                              .values = {{"githubConfigSecret", "own"}}});
  EXPECT_EQ(scale_set.name, "linux");
  EXPECT_EQ(scale_set.ns, "arc-runners");
  EXPECT_EQ(
      scale_set.values,
      ParseYamlValue("{githubConfigSecret: own, githubConfigUrl: 'https://github.com/acme'}"));
  const HelmRelease other = WithDefaults({.chart_path = "charts/cache"});
  EXPECT_EQ(other.name, "cache");
  EXPECT_EQ(other.ns, "default");
}

TEST_F(HelmReleaseTest, InstallCreatesInHelmsOrderAndMarksTheObjectsAsItsOwn) {
  Strings created;
  const auto subscription = trace.On<event::ApiRequest>([&](Time, const event::ApiRequest& sent) {
    if (sent.user != "admin" || sent.verb != "create") return;
    if (created.empty() || created.back() != sent.resource) created.push_back(sent.resource);
  });
  ASSERT_EQ(InstallController(), "");
  EXPECT_THAT(created,
              ::testing::ElementsAre("customresourcedefinitions", "namespaces", "serviceaccounts",
                                     "clusterroles", "clusterrolebindings", "roles", "rolebindings",
                                     "deployments"));
  const Json annotations = At(Deployment(), "metadata", "annotations");
  EXPECT_EQ(Text(annotations, "meta.helm.sh/release-name"), "arc");
  EXPECT_EQ(Text(annotations, "meta.helm.sh/release-namespace"), "arc-systems");
  EXPECT_EQ(InstallController(), "cannot re-use a name that is still in use");
}

TEST_F(HelmReleaseTest, InstallRefusesToTakeOverAnObjectThatIsNotItsOwn) {
  ASSERT_EQ(InstallController(), "");
  // The ClusterRole's name comes from the release's name alone.
  EXPECT_THAT(
      InstallController("{}", "other"),
      ::testing::HasSubstr(R"(ClusterRole "arc-gha-rs-controller" in namespace "" exists)"));
  EXPECT_TRUE(Stored("Deployment", {"other", controller.name}).is_null());
}

TEST_F(HelmReleaseTest, UpgradeKeepsEarlierValuesAndLeavesTheCrds) {
  ASSERT_EQ(InstallController("{replicaCount: 2}", "", "0.10.0"), "");
  const kube::Key crd{"", "autoscalingrunnersets.actions.github.com"};
  const Json before = At(Stored("CustomResourceDefinition", crd), "spec");
  ASSERT_FALSE(before.is_null());
  ASSERT_EQ(Upgrade({.version = "0.14.2"}), "");
  EXPECT_EQ(Text(Deployment(), "metadata", "labels", "app.kubernetes.io/version"), "0.14.2");
  EXPECT_EQ(At(Deployment(), "spec", "replicas"), 2);
  EXPECT_TRUE(At(Stored("CustomResourceDefinition", crd), "spec") == before);
}

TEST_F(HelmReleaseTest, AFailedUpgradeLeavesNoValueBehindForTheNext) {
  ASSERT_EQ(InstallController(), "");
  EXPECT_THAT(Upgrade({.values = {{"replicaCount", -1}}}), ::testing::HasSubstr("spec.replicas"));
  ASSERT_EQ(Upgrade({}), "");
  EXPECT_EQ(Int(Deployment(), "spec", "replicas"), 1);
}

TEST_F(HelmReleaseTest, AFailedInstallCanBeUninstalled) {
  EXPECT_THAT(InstallController("{replicaCount: -1}"), ::testing::HasSubstr("spec.replicas"));
  EXPECT_FALSE(Stored("ServiceAccount", controller).is_null());
  EXPECT_EQ(ErrorOf(helm.Uninstall(admin, {"", "arc"})), "");
  EXPECT_TRUE(Stored("ServiceAccount", controller).is_null());
}

TEST_F(HelmReleaseTest, UninstallLeavesTheNamespaceTheCrdsAndWhatIsMarkedToBeKept) {
  ASSERT_EQ(InstallController("serviceAccount: {annotations: {helm.sh/resource-policy: keep}}"),
            "");
  ASSERT_EQ(ErrorOf(helm.Uninstall(admin, {"", "arc"})), "");
  EXPECT_TRUE(Deployment().is_null());
  EXPECT_FALSE(Stored("ServiceAccount", controller).is_null());
  EXPECT_FALSE(Stored("Namespace", {"", controller.ns}).is_null());
  EXPECT_EQ(world.state().objects("CustomResourceDefinition").size(), 4);
  EXPECT_EQ(ErrorOf(helm.Uninstall(admin, {"", "arc"})), R"(release "arc": not found)");
}

TEST_F(HelmReleaseTest, ANameThatIsInTwoNamespacesNeedsOneOfThem) {
  for (const std::string ns : {"one", "two"}) {
    ASSERT_EQ(InstallController("flags: {watchSingleNamespace: " + ns + "}", ns), "");
  }
  EXPECT_THAT(Upgrade({}), ::testing::HasSubstr("several namespaces"));
  ASSERT_EQ(ErrorOf(helm.Uninstall(admin, {"one", "arc"})), "");
  EXPECT_EQ(Upgrade({}), "");
}

}  // namespace
}  // namespace arcsim::sim
