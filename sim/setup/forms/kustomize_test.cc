#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// These tests run with no program on PATH. fakes/interop/check_test.go has those that need
// kustomize.
class KustomizeTest : public RepositoryTest {
 protected:
  // NOLINTBEGIN(concurrency-mt-unsafe): the tests have one thread.
  void SetUp() override { setenv("PATH", "/nowhere", 1); }
  void TearDown() override { setenv("PATH", path_.c_str(), 1); }

 private:
  std::string path_ = std::getenv("PATH");
  // NOLINTEND(concurrency-mt-unsafe)
};

std::string ReleaseCalled(const std::string& name) {
  return "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: " + name + R"(}
spec:
  chart: {spec: {chart: gha-runner-scale-set, version: 0.13.1}}
  values: {githubConfigUrl: "https://github.com/acme", githubConfigSecret: credentials}
)";
}

TEST_F(KustomizeTest, ListingAndANamespaceNeedNoProgramAndWhatIsLeftOutIsNamed) {
  Write("kustomization.yaml", "namespace: outer\nresources:\n  - used\n  # - unused\n");
  Write("used/kustomization.yaml", "{namespace: inner, resources: [pool.yaml]}");
  Write("used/pool.yaml", ReleaseCalled("pool"));
  Write("used/old.yaml", ReleaseCalled("old"));
  Write("unused/kustomization.yaml", "resources: [pool.yaml]");
  Write("unused/pool.yaml", ReleaseCalled("unused"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("outer/pool 0.13.1"));
  EXPECT_THAT(Remarks(), AllOf(HasSubstr("old is skipped, since no kustomization lists it"),
                               HasSubstr("unused is skipped")));
  Read({"unused"});
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/unused 0.13.1"));
}

TEST_F(KustomizeTest, AGeneratedConfigMapGivesValuesWithTheLinesOfItsFile) {
  Write("kustomization.yaml",
        "{resources: [pool.yaml], configMapGenerator: [{name: more, files: "
        "[values.yaml=more.yaml]}]}");
  Write("pool.yaml", ReleaseCalled("pool") + "  valuesFrom: [{kind: ConfigMap, name: more}]");
  Write("more.yaml", "# limits\nmaxRunners: 6");
  Read();
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/pool 0.13.1"));
  EXPECT_EQ(Relative(Named("pool").LocationOf("maxRunners").ToString()), "more.yaml:2");
}

TEST_F(KustomizeTest, APatchNeedsTheProgramOnlyIfItMayTouchArc) {
  Write("pool.yaml", ReleaseCalled("pool"));
  Write("kustomization.yaml",
        "resources: [pool.yaml]\npatches:\n- {target: {kind: Ingress}, patch: '[]'}");
  Read();
  EXPECT_EQ(Errors(), "");
  Write("kustomization.yaml",
        "resources: [pool.yaml]\npatches:\n- {target: {kind: HelmRelease, name: 'p.+'}, patch: "
        "'[]'}");
  Read();
  EXPECT_THAT(Errors(), HasSubstr("kustomization.yaml:3: this kustomization changes ARC's objects, "
                                  "which takes `kustomize` or `kubectl`"));
  EXPECT_TRUE(inventory().clusters.empty());
}

TEST_F(KustomizeTest, APatchOfFluxKustomizationsIsAWarningAndHidesNoLaterPatch) {
  Write("pool.yaml", ReleaseCalled("pool"));
  Write("gpu/pool.yaml", ReleaseCalled("gpu"));
  Write("ks.yaml",
        "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: gpu}, "
        "spec: {path: gpu}}");
  const std::string settings =
      "resources: [ks.yaml, pool.yaml]\npatches:\n- {target: {kind: Kustomization}, patch: '[]'}\n";
  Write("kustomization.yaml", settings);
  Read();
  EXPECT_EQ(Errors(), "");
  EXPECT_THAT(Remarks(), HasSubstr("warning: kustomization.yaml:3: this patch of Flux"));
  Write("kustomization.yaml", settings + "- {target: {kind: HelmRelease}, patch: '[]'}");
  Read();
  EXPECT_THAT(Errors(), HasSubstr("kustomization.yaml:4: this kustomization changes ARC's"));
}

TEST_F(KustomizeTest, HelmChartsMergeTheirValuesAsTheModeSays) {
  Write("values.yaml",
        "{githubConfigUrl: 'https://github.com/acme', maxRunners: 5, controllerServiceAccount: "
        "{name: a, namespace: b}}");
  for (const auto& [mode, most] : {std::pair("override", 9), std::pair("merge", 5)}) {
    Write("kustomization.yaml",
          std::string("namespace: ci\nhelmCharts:\n- {name: gha-runner-scale-set, releaseName: "
                      "pool, version: 0.13.0,"
                      " valuesFile: values.yaml, valuesInline: {maxRunners: 9}, valuesMerge: ") +
              mode + "}");
    Read();
    EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.13.0"));
    EXPECT_EQ(At(Named("pool").values, "maxRunners"), most);
  }
}

TEST_F(KustomizeTest, BothChartsMayLeaveTheReleasesNameOut) {
  Write("kustomization.yaml", R"(
namespace: ci
helmCharts:
  - {name: gha-runner-scale-set-controller}
  - name: gha-runner-scale-set
    valuesInline: {githubConfigUrl: "https://github.com/acme", controllerServiceAccount: {name: a, namespace: b}}
)");
  Read();
  EXPECT_EQ(Text(Named("release-name-scale-set").values, "runnerScaleSetName"), "release-name");
}

TEST_F(KustomizeTest, AnAbsentPartIsAWarningAndAPatchOfItAnError) {
  Write("pool.yaml", ReleaseCalled("pool"));
  Write("kustomization.yaml", "resources: [pool.yaml, gpu.yaml, /]");
  Read();
  EXPECT_THAT(Remarks(), HasSubstr("warning: kustomization.yaml:1: gpu.yaml is not read"));
  Write("kustomization.yaml",
        "{resources: ['https://git.example/base'], patches: [{path: pool.yaml}]}");
  Read();
  EXPECT_THAT(Errors(),
              HasSubstr("pool.yaml:1: this patches an install of ARC in a base that is remote"));
}

TEST_F(KustomizeTest, ARemoteBaseOfArcAndACircleAreErrors) {
  Write("a/kustomization.yaml", "resources:\n- https://git.example/infra//gha-runners?ref=main");
  Read({"a"});
  EXPECT_THAT(Errors(),
              HasSubstr("a/kustomization.yaml:2: this kustomization has the remote base"));
  Write("b/kustomization.yaml", "resources: [pool.yaml, ../c]");
  Write("b/pool.yaml", ReleaseCalled("pool"));
  Write("c/kustomization.yaml", "resources: [../b]");
  Read({"b"});
  EXPECT_THAT(Errors(), HasSubstr("list each other"));
}

}  // namespace
}  // namespace arcsim::setup
