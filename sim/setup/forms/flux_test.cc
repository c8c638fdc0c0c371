#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using FluxTest = RepositoryTest;

std::string HelmRelease(std::string_view spec) {
  return "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n"
         "metadata: {name: pool, namespace: flux}\nspec:\n" +
         std::string(spec);
}

std::string FluxKustomization(std::string_view name, std::string_view spec) {
  return "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: " +
         std::string(name) + "}\nspec: " + std::string(spec) + "\n";
}

constexpr std::string_view kPool = R"(
  chart: {spec: {chart: gha-runner-scale-set, version: 0.13.1}}
  values:
    githubConfigUrl: https://github.com/${ORG}
    githubConfigSecret: credentials
    maxRunners: ${MAX:=4}
    minRunners: ${MIN}
)";

TEST_F(FluxTest, ATargetNamespaceIsPartOfTheNameAndARangeGivesItsNewest) {
  Write("pool.yaml", HelmRelease(R"(
  targetNamespace: ci
  chart: {spec: {chart: gha-runner-scale-set, version: ">=0.10.0 <0.13.0"}}
  values: {githubConfigUrl: "https://github.com/acme", githubConfigSecret: credentials})"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("ci/ci-pool 0.12.1 assumed"));
  EXPECT_EQ(Named("arc").version, "0.12.1");
}

TEST_F(FluxTest, ValuesFromGoUnderTheInlineOnesAndATargetPathOverThem) {
  Write("sources.yaml", R"(
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: chart, namespace: flux}
spec: {url: "SCALE_SET_URL", ref: {tag: 0.13.0}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shared, namespace: flux}
data:
  most: "9"
  values.yaml: |
    githubConfigUrl: https://github.com/acme
    minRunners: 1
    runnerGroup: builds
)");
  Write("pool.yaml", HelmRelease(R"(
  releaseName: linux
  chartRef: {kind: OCIRepository, name: chart}
  valuesFrom:
    - {kind: ConfigMap, name: shared, valuesKey: most, targetPath: maxRunners}
    - {kind: ConfigMap, name: shared}
    - {kind: Secret, name: app, valuesKey: key, targetPath: githubConfigSecret.github_app_private_key}
    - {kind: ConfigMap, name: absent, optional: true}
  values: {minRunners: 2, maxRunners: 3, githubConfigSecret: {github_app_id: "7", github_app_installation_id: "8"}})"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("flux/linux 0.13.0"));
  const Install& install = Named("linux");
  EXPECT_EQ(Int(install.values, "minRunners"), 2);
  EXPECT_EQ(Int(install.values, "maxRunners"), 9);
  EXPECT_THAT(Text(install.values, "githubConfigSecret", "github_app_private_key"),
              HasSubstr("PRIVATE KEY"));
  EXPECT_EQ(Relative(install.LocationOf("runnerGroup").ToString()), "sources.yaml:15");
}

TEST_F(FluxTest, AnOciRepositoryAddsADigestToTheControllersVersion) {
  Write("chart.yaml",
        "{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: chart},"
        " spec: {url: 'CONTROLLER_URL', ref: {semver: 0.10.x}}}");
  Write("pool.yaml", HelmRelease("  chartRef: {kind: OCIRepository, name: chart}"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("flux/pool 0.10.1 assumed"));
  EXPECT_THAT(Named("pool").version, HasSubstr("0.10.1+"));
}

TEST_F(FluxTest, VariablesComeFromPostBuildThenDefaultsAndTheRestAreNamed) {
  Write("apps/pool.yaml", HelmRelease(kPool));
  Write("clusters/a/apps.yaml",
        FluxKustomization("apps",
                          "{path: ./apps, targetNamespace: ci, postBuild: "
                          "{substituteFrom: [{kind: ConfigMap, name: facts}]}}"));
  Write("clusters/a/facts.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: facts}, data: {ORG: acme}}");
  Read();
  EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.13.1"));
  EXPECT_EQ(Text(Named("pool").values, "githubConfigUrl"), "https://github.com/acme");
  EXPECT_EQ(At(Named("pool").values, "maxRunners"), 4);
  EXPECT_THAT(Remarks(), HasSubstr("no value is known for ${MIN} for minRunners"));

  Read({"."}, {.variables = {{"MIN", "2"}, {"ORG", "other"}}});
  EXPECT_EQ(At(Named("pool").values, "minRunners"), 2);
  EXPECT_EQ(Text(Named("pool").values, "githubConfigUrl"), "https://github.com/other");
}

TEST_F(FluxTest, TwoClustersThatShareABaseAreCheckedApart) {
  Write("apps/pool.yaml", HelmRelease(kPool));
  for (const std::string name : {"a", "b"}) {
    Write("clusters/" + name + "/apps.yaml",
          FluxKustomization("apps", "{path: apps, postBuild: {substitute: {ORG: " + name + "}}}") +
              "---\n" + FluxKustomization("self", "{path: clusters/" + name + "}"));
  }
  Read();
  ASSERT_EQ(inventory().clusters.size(), 2);
  EXPECT_EQ(Text(inventory().clusters[1].setup.charts.at(1).values, "githubConfigUrl"),
            "https://github.com/b");
}

TEST_F(FluxTest, TheTopOfAnotherRepositoryIsNotThisOne) {
  Write("pool.yaml", HelmRelease(kPool));
  Write("other.yaml",
        FluxKustomization(
            "other",
            "{path: ./, targetNamespace: wrong, sourceRef: {kind: GitRepository, name: theirs}}") +
            "---\n{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: "
            "theirs}}");
  Read();
  EXPECT_THAT(Listed(), ElementsAre("flux/pool 0.13.1"));
}

TEST_F(FluxTest, WhatCannotBeReadIsAnErrorAndNoScaleSetIsInvented) {
  Write("controller.yaml", "flags: {logLevel: info}");
  const std::vector<std::array<std::string, 2>> cases = {
      {"  chartRef: {kind: OCIRepository, name: far}\n  values: {maxRunners: 1}",
       "pool.yaml:5: the chart of this Flux HelmRelease comes from the OCIRepository far"},
      {"  chart: {spec: {chart: gha-runner-scale-set}}\n  valuesFrom: [{kind: ConfigMap, name: "
       "far}]",
       "pool.yaml:6: this Flux HelmRelease takes values from"},
      {"  chart: {spec: {chart: gha-runner-scale-set}}\n  valuesFrom: [{kind: Secret, name: far}]",
       "a Secret that cannot be read"},
      {"  chart: {spec: {chart: gha-runner-scale-set, version: 0.8.3}}",
       "ARC 0.8.3, which is not modelled"},
      {"  chart: {spec: {chart: '${CHART}'}}\n  values: {githubConfigUrl: a}",
       "its chart ${CHART} is not ARC's"},
      {"  chart: {spec: {chart: gha-runner-scale-set}}\n  values: {githubConfigSecret: "
       "ghp_aaaaaaaaaaaaaaaa}",
       "pool.yaml:6: githubConfigSecret is a token"},
      {"  chart: {spec: {chart: actions-runner-controller}}", "legacy mode"}};
  for (const auto& [spec, error] : cases) {
    Write("pool.yaml", HelmRelease(spec));
    Read();
    EXPECT_THAT(Errors(), HasSubstr(error));
    EXPECT_EQ(inventory().clusters.at(0).setup.charts.size(), 1) << spec;
  }
}

TEST_F(FluxTest, AChartsErrorIsAtTheLineOfItsValue) {
  Write("pool.yaml", HelmRelease(kPool));
  Read({"."}, {.variables = {{"MIN", "50"}}});
  EXPECT_THAT(Errors(), AllOf(HasSubstr("pool.yaml:10: maxRunners has to be greater")));
}

}  // namespace
}  // namespace arcsim::setup
