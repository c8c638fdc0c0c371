#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using PlainValuesTest = RepositoryTest;

constexpr std::string_view kUrlLine = "githubConfigUrl: https://github.com/acme\n";

TEST_F(PlainValuesTest, ASharedBaseGoesUnderEachScaleSetInAnyOrder) {
  Write("shared.yaml", std::string(kUrlLine) + "maxRunners: 5");
  Write("gpu.yaml", "{runnerScaleSetName: gpu, maxRunners: 1}");
  Write("linux.yaml", "runnerScaleSetName: linux");
  for (const Strings& paths : {Strings{"."},
                               {"shared.yaml", "gpu.yaml", "linux.yaml"},
                               {"gpu.yaml", "linux.yaml", "shared.yaml"}}) {
    Read(paths);
    EXPECT_THAT(Listed(), ElementsAre("arc-runners/gpu 0.14.2 assumed",
                                      "arc-runners/linux-2 0.14.2 assumed"));
    EXPECT_EQ(At(Named("gpu").values, "maxRunners"), 1);
    EXPECT_EQ(At(Named("linux-2").values, "maxRunners"), 5);
  }
}

TEST_F(PlainValuesTest, FilesThatSetOneKeyOverABaseAreTwoScaleSets) {
  Write("common.yaml", kUrlLine);
  Write("gpu.yaml", "maxRunners: 1");
  Write("linux.yaml", "maxRunners: 2");
  Read({"common.yaml", "gpu.yaml", "linux.yaml"});
  EXPECT_EQ(At(Named("gpu").values, "maxRunners"), 1);
  EXPECT_EQ(At(Named("linux-2").values, "maxRunners"), 2);
}

TEST_F(PlainValuesTest, NamedFilesGoOverEachOtherAndFillABlankUrl) {
  Write("a.yaml", "{githubConfigUrl: '', maxRunners: 5}");
  Write("b.yaml", kUrlLine);
  Write("c.yaml", "maxRunners: 6");
  Read({"a.yaml", "b.yaml", "c.yaml"});
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/a 0.14.2 assumed"));
  EXPECT_EQ(At(Named("a").values, "maxRunners"), 6);
  Read({"a.yaml"});
  EXPECT_THAT(Errors(), HasSubstr("a.yaml:1: .Values.githubConfigUrl is required"));
}

TEST_F(PlainValuesTest, InAFolderNoFileHidesAnother) {
  Write("values.yaml", std::string(kUrlLine) + "runnerScaleSetName: linux");
  Write("values-dev.yaml", "maxRunners: 1");
  Write("values-prod.yaml", "template: {spec: {nodeSelector: {pool: ci}}}");
  Read();
  EXPECT_EQ(Listed().size(), 3);
  EXPECT_EQ(inventory().clusters.size(), 3);
  EXPECT_THAT(
      Remarks(),
      HasSubstr("have the same scale set name, so they are checked as if in different clusters"));
}

TEST_F(PlainValuesTest, OtherFilesAreSkippedAndCounted) {
  Write("runners.yaml", kUrlLine);
  Write("web/values.yaml", "{replicaCount: 2, image: {tag: v1}}");
  Write("web/broken.yaml", "a: [");
  Write("web/app.yaml",
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: arc-runners}}");
  Write("playbook.yml", "- hosts: all");
  Write("typo.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: 'name:web'}");
  Write("web/kustomization.yaml", "{resources: [/], configMapGenerator: {name: a}}");
  Write("web/flags.yaml", "{flags: {logLevel: info}, ingress: {}}");
  Write(".old/runners.yaml", kUrlLine);
  Read();
  EXPECT_EQ(Listed().size(), 1);
  EXPECT_EQ(inventory().list.skipped_files.size(), 7);
  EXPECT_THAT(Remarks(), HasSubstr(".old/runners.yaml is skipped, since its folder is hidden"));
  EXPECT_EQ(Errors(), "");
  Write("web/broken.yaml", "githubConfigUrl: [");
  Read();
  EXPECT_THAT(Errors(), HasSubstr("web/broken.yaml"));
}

TEST_F(PlainValuesTest, MovingTheControllerAndTypingMistakesAreSaid) {
  Write("runners.yaml", std::string(kUrlLine) +
                            "controllerServiceAccount: {name: a, namespace: b}\n"
                            "minRunners: 1\nminRunners: 2\nrunnerGroup: \u201Cbuilds\u201D");
  Read();
  EXPECT_EQ(Named("arc").ns, "b");
  EXPECT_EQ(At(Named("runners").values, "minRunners"), 2);
  EXPECT_THAT(Remarks(),
              AllOf(HasSubstr("moved to fit the account b/a that runners.yaml:2 names"),
                    HasSubstr("warning: runners.yaml:4: the key minRunners is repeated"),
                    HasSubstr("warning: runners.yaml:5:"), HasSubstr("typographic quote")));
}

TEST_F(PlainValuesTest, AnUnknownFormIsAnErrorAndAScriptANote) {
  Write("runners.yaml", kUrlLine);
  Write("install.sh", "helm install pool SCALE_SET_URL -f runners.yaml");
  Write("k3s/chart.yaml",
        "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: a}\nspec:\n  chart: "
        "SCALE_SET_URL");
  Write("infra/index.ts", "new Release('a', {\n  chart: 'SCALE_SET_URL',\n});");
  Write("old/pool.yaml",
        "{apiVersion: actions.summerwind.dev/v1alpha1, kind: RunnerSet, metadata: {name: a}}");
  Read();
  EXPECT_THAT(Errors(),
              AllOf(HasSubstr("k3s/chart.yaml:5: this HelmChart of helm.cattle.io/v1 installs ARC"),
                    HasSubstr("infra/index.ts:2: this program names ARC's chart"),
                    HasSubstr("old/pool.yaml:1: this is a RunnerSet of ARC's legacy mode")));
  EXPECT_THAT(Remarks(), HasSubstr("install.sh:1: scripts are not read"));
}

}  // namespace
}  // namespace arcsim::setup
