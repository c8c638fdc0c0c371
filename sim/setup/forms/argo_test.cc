#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using ArgoTest = RepositoryTest;

constexpr std::string_view kArgoValues =
    "githubConfigUrl: https://github.com/acme\ngithubConfigSecret: credentials\n"
    "controllerServiceAccount: {name: arc-gha-rs-controller, namespace: arc-systems}\n";

std::string Application(std::string_view sources) {
  return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: pool}\n"
         "spec:\n  destination: {namespace: ci}\n" +
         std::string(sources);
}

TEST_F(ArgoTest, FilesGoUnderTheObjectAndParametersOverBoth) {
  Write("values/pool.yaml",
        std::string(kArgoValues) + "minRunners: 1\nmaxRunners: 2\nrunnerGroup: a");
  Write("apps/pool.yaml", Application(R"(
  sources:
    - {repoURL: "https://git.example/infra", ref: infra}
    - chart: gha-runner-scale-set
      targetRevision: 0.12.*
      helm:
        valueFiles: [$infra/values/pool.yaml]
        values: "runnerGroup: ignored"
        valuesObject: {minRunners: 3, maxRunners: 4}
        parameters:
          - {name: maxRunners, value: "9"}
          - {name: 'labels.a\.b', value: "1", forceString: true})"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.12.1 assumed"));
  const Json& values = Named("pool").values;
  EXPECT_EQ(Text(values, "runnerGroup"), "a");
  EXPECT_EQ(At(values, "minRunners"), 3);
  EXPECT_EQ(At(values, "maxRunners"), 9);
  EXPECT_EQ(At(values, "labels", "a.b"), "1");
  EXPECT_THAT(Remarks(), HasSubstr("warning: apps/pool.yaml:13: Argo CD ignores `values`"));
}

TEST_F(ArgoTest, TheChartCannotLookTheControllerUpAndOtherMistakesStillShow) {
  Write("pool.yaml", Application(R"(
  source:
    chart: gha-runner-scale-set
    helm:
      values: |
        githubConfigUrl: https://github.com/acme
        minRunners: 2
        maxRunners: 1
)"));
  Read();
  EXPECT_THAT(Errors(), AllOf(HasSubstr("cannot look the controller up"),
                              HasSubstr("pool.yaml:13: maxRunners has to be")));
}

TEST_F(ArgoTest, AListGeneratorMakesAnApplicationOfEachElement) {
  Write("pool.yaml", kArgoValues);
  const std::string set = R"(
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: pools}
spec:
  generators:
    - list: {elements: [{size: small, most: 2}, {size: large, most: 8}]}
  template:
    metadata: {name: "pool-{{size}}"}
    spec:
      destination: {namespace: "ci-{{ .size }}"}
      source:
        chart: gha-runner-scale-set
        targetRevision: 0.13.1
        helm: {valueFiles: [$values/pool.yaml], values: "maxRunners: {{most}}"}
)";
  Write("set.yaml", set);
  Read();
  EXPECT_THAT(Listed(), ElementsAre("ci-small/pool-small 0.13.1", "ci-large/pool-large 0.13.1"));
  EXPECT_EQ(At(Named("pool-large").values, "maxRunners"), 8);

  Write("set.yaml", ReplaceAll(set, "list:", "plugin:"));
  Read();
  EXPECT_THAT(Errors(), HasSubstr("set.yaml:7: of an Argo CD ApplicationSet, only list, cluster"));
}

TEST_F(ArgoTest, AChartOfTheRepositoryGetsTheApplicationsNameAndValues) {
  Write(
      "charts/pool/Chart.yaml",
      "{name: wrapper, dependencies: [{name: gha-runner-scale-set, alias: set, version: 0.13.0}]}");
  Write("charts/pool/values.yaml",
        "set: {githubConfigUrl: 'https://github.com/acme', maxRunners: 1,"
        " controllerServiceAccount: {name: a, namespace: b}}");
  Write("charts/pool/prod.yaml", "set: {maxRunners: 7}");
  Write("pool.yaml", Application("  source: {path: charts/pool, helm: {valueFiles: [prod.yaml]}}"));
  Read();
  EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.13.0"));
  EXPECT_EQ(At(Named("pool").values, "maxRunners"), 7);
}

TEST_F(ArgoTest, AGitGeneratorNamesEachFolderAndRendersItWithoutLookups) {
  for (const std::string name : {"pool", "old"}) {
    Write("charts/" + name + "/Chart.yaml",
          "{name: wrapper, dependencies: [{name: gha-runner-scale-set, version: 0.13.0}]}");
    Write("charts/" + name + "/values.yaml",
          "gha-runner-scale-set: {githubConfigUrl: 'https://github.com/acme'}");
  }
  Write("set.yaml", R"(
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all}
spec:
  generators:
    - git: {directories: [{path: "charts/*"}, {path: charts/old, exclude: true}]}
  template:
    metadata: {name: "{{ .path.basename | lower }}"}
    spec: {destination: {namespace: "{{path[1]}}"}, source: {path: "{{path}}"}}
)");
  Read();
  EXPECT_THAT(Listed(),
              ::testing::UnorderedElementsAre("pool/pool 0.13.0", "arc-runners/wrapper 0.13.0"));
  EXPECT_THAT(Errors(), HasSubstr("cannot look the controller up"));
}

TEST_F(ArgoTest, TypingMistakesInEmbeddedValuesAreWarnings) {
  Write("pool.yaml", Application("  source:\n    chart: gha-runner-scale-set\n    helm:\n      "
                                 "values: |\n        minRunners: 1\n        minRunners: 2\n"));
  Read();
  EXPECT_THAT(Remarks(), HasSubstr("warning: pool.yaml:11: the key minRunners is repeated"));
}

TEST_F(ArgoTest, AValuesFileOfAnotherRepositoryIsAnError) {
  Write(
      "pool.yaml",
      Application(
          "  source: {chart: gha-runner-scale-set, helm: {valueFiles: [$far/pool-values.yaml]}}"));
  Read();
  EXPECT_THAT(
      Errors(),
      HasSubstr("pool.yaml:6: this Argo CD Application takes values from $far/pool-values.yaml"));
}

}  // namespace
}  // namespace arcsim::setup
