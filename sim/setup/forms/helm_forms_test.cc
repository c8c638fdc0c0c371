#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using HelmfileTest = RepositoryTest;
using WrapperChartTest = RepositoryTest;
using TerraformTest = RepositoryTest;

TEST_F(HelmfileTest, ValuesComeFromFilesMapsAndSetInThatOrder) {
  Write("pool.yaml.gotmpl",
        "githubConfigUrl: https://github.com/{{ requiredEnv \"ORG\" }}\nminRunners: 1\n"
        "runnerGroup: {{ env \"GROUP\" | default \"builds\" }}");
  Write("helmfile.yaml", R"(
templates:
  arc: {namespace: ci, version: 0.13.1, values: ["po*.gotmpl"]}
releases:
  - {name: web, chart: other/web}
  - {name: old, chart: "SCALE_SET_URL", installed: false}
  - name: pool
    chart: SCALE_SET_URL
    inherit: [{template: arc}]
    values: [{minRunners: 2, maxRunners: 3}]
    set: [{name: maxRunners, value: 4}]
)");
  Read({"."}, {.variables = {{"ORG", "acme"}}});
  EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.13.1"));
  const Json& values = Named("pool").values;
  EXPECT_EQ(Text(values, "githubConfigUrl"), "https://github.com/acme");
  EXPECT_EQ(Text(values, "runnerGroup"), "builds");
  EXPECT_EQ(At(values, "minRunners"), 2);
  EXPECT_EQ(At(values, "maxRunners"), 4);
  EXPECT_THAT(Remarks(), HasSubstr("the release old is skipped"));
}

TEST_F(HelmfileTest, EachEnvironmentHasItsOwnFilesAndValues) {
  Write("dev.yaml",
        "githubConfigUrl: https://github.com/dev\nmaxRunners: {{ .Values.most | default 1 }}");
  Write("prod.yaml",
        "githubConfigUrl: https://github.com/prod\nmaxRunners: {{ .Values.most | default 1 }}");
  Write("helmfile.yaml", R"(
environments:
  dev: {}
  prod: {values: [{most: 9}]}
---
releases:
  - name: pool-{{ .Environment.Name }}
    chart: SCALE_SET_URL
    version: 0.13.1
    missingFileHandler: Warn
    values: ["{{ .Environment.Name }}.yaml", absent.yaml]
)");
  Read();
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/pool-dev 0.13.1", "arc-runners/pool-prod 0.13.1"));
  EXPECT_EQ(At(Named("pool-dev").values, "maxRunners"), 1);
  EXPECT_EQ(At(Named("pool-prod").values, "maxRunners"), 9);
}

TEST_F(HelmfileTest, DirectivesElsewhereDoNotMatterAndALoopIsRefused) {
  const std::string helmfile = R"(releases:
{{ if .Values.web }}
  - {name: web, chart: other/web}
{{ end }}
{{ if .Values.arc }}
  - name: pool
    chart: SCALE_SET_URL
    version: 0.13.0
    values:
      - githubConfigUrl: https://github.com/acme
{{ end }}
)";
  Write("helmfile.yaml.gotmpl", helmfile);
  Read();
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/pool 0.13.0"));
  Write("helmfile.yaml.gotmpl", ReplaceAll(helmfile, "if .Values.arc", "range .Values.pools"));
  Read();
  EXPECT_THAT(Errors(), AllOf(HasSubstr("helmfile.yaml.gotmpl:2: this is a template"),
                              HasSubstr("helmfile template")));
}

TEST_F(WrapperChartTest, EachEnabledAliasIsAnInstallAtTheLockedVersion) {
  Write("Chart.yaml", R"(
name: pools
dependencies:
  - {name: gha-runner-scale-set, alias: small, version: ~0.12.0, condition: small.enabled}
  - {name: gha-runner-scale-set, alias: large, version: ~0.12.0}
  - {name: gha-runner-scale-set, alias: gpu, version: ~0.12.0, condition: gpu.enabled}
  - {name: redis, version: 1.0.0}
)");
  Write("Chart.lock", "dependencies: [{name: gha-runner-scale-set, version: 0.12.0}]");
  Write("values.yaml", R"(
small: {enabled: true, githubConfigUrl: "https://github.com/acme", runnerScaleSetName: small}
large: {githubConfigUrl: "https://github.com/acme"}
gpu: {enabled: false}
)");
  Write("templates/quota.yaml", "{{- if .Values.quota }}\nkind: ResourceQuota\n{{- end }}");
  Read();
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/small 0.12.0", "arc-runners/large 0.12.0"));
  EXPECT_FALSE(Named("small").values.contains("enabled"));
  EXPECT_EQ(Text(Named("large").values, "runnerScaleSetName"), "pools");
  EXPECT_THAT(Remarks(), AllOf(HasSubstr("Chart.yaml:6: this dependency is skipped"),
                               HasSubstr("not rendered (quota.yaml)")));
}

TEST_F(WrapperChartTest, OtherValuesFilesAreEnvironmentsUnlessTheyAreNamed) {
  Write("Chart.yaml",
        "{name: pool, dependencies: [{name: gha-runner-scale-set, version: 0.13.1}]}");
  Write("values.yaml", "gha-runner-scale-set: {githubConfigUrl: '', maxRunners: 1}");
  Write("dev.yaml", "gha-runner-scale-set: {githubConfigUrl: 'https://github.com/dev'}");
  Write("prod.yaml",
        "gha-runner-scale-set: {githubConfigUrl: 'https://github.com/prod', maxRunners: 9}");
  Read();
  EXPECT_EQ(inventory().clusters.size(), 2);
  Read({"values.yaml", "prod.yaml"});
  EXPECT_THAT(Listed(), ElementsAre("arc-runners/pool 0.13.1"));
  EXPECT_EQ(At(Named("pool").values, "maxRunners"), 9);
  Read({"dev.yaml", "prod.yaml"});
  EXPECT_EQ(inventory().clusters.size(), 2);
}

TEST_F(WrapperChartTest, ATemplateThatInstallsArcIsRefused) {
  Write("Chart.yaml", "name: apps");
  Write("templates/arc.yaml",
        "{{- range .Values.pools }}\nsource:\n  chart: gha-runner-scale-set\n{{- end }}");
  Read();
  EXPECT_THAT(Errors(), HasSubstr("templates/arc.yaml:3: this Helm template installs ARC"));
}

constexpr std::string_view kTerraformRelease = R"tf(
resource "helm_release" "pool" {
  name      = "pool"
  namespace = "ci"
  chart     = "gha-runner-scale-set"
  version   = var.arc_version
  values    = [templatefile("${path.module}/pool.yaml.tftpl", { org = var.org })]
  set_sensitive {
    name  = "githubConfigSecret.github_token"
    value = var.token
  }
}
)tf";

TEST_F(TerraformTest, AReleaseWithAValuesTemplateIsReadAndItsVariablesAreNamed) {
  Write("main.tf", kTerraformRelease);
  Write("pool.yaml.tftpl", R"(
githubConfigUrl: ${ url }
maxRunners: ${most}
template:
  spec:
    tolerations: ${jsonencode(tolerations)}
    containers: [{name: runner, image: ${ image }, command: [sh, -c, "echo $${HOME}"]}]
)");
  Read({"."}, {.variables = {{"most", "3"}, {"arc_version", "0.13.0"}}});
  EXPECT_THAT(Listed(), ElementsAre("ci/pool 0.13.0"));
  const Json& values = Named("pool").values;
  EXPECT_EQ(At(values, "maxRunners"), 3);
  EXPECT_EQ(Text(values, "githubConfigUrl"), "https://github.com/url");
  EXPECT_FALSE(Has(values, "template", "spec", "tolerations"));
  EXPECT_THAT(Remarks(), AllOf(HasSubstr("${ image }, ${ url }, so a stand-in is used"),
                               HasSubstr("for tolerations, so that key is left out")));
}

TEST_F(TerraformTest, ValuesInHclAndDirectivesAreRefusedAsTerraform) {
  Write("pool.yaml.tftpl", "githubConfigUrl: https://github.com/acme");
  Write("main.tf", ReplaceAll(kTerraformRelease, "githubConfigSecret.github_token", "maxRunners"));
  Read();
  EXPECT_THAT(
      Errors(),
      HasSubstr("main.tf:2: this Terraform helm_release has values that are written in HCL"));
  EXPECT_TRUE(inventory().clusters.empty());

  for (const auto& [from, to] :
       {std::pair("})]", "}), local.more]"), std::pair("[templ", "[var.prod ? templ"),
        std::pair("set_sensitive {", "set = var.all\n  other {")}) {
    Write("main.tf", ReplaceAll(kTerraformRelease, from, to));
    Read();
    EXPECT_THAT(Errors(), HasSubstr("written in HCL")) << to;
  }

  Write("main.tf", kTerraformRelease);
  Write("pool.yaml.tftpl", "githubConfigUrl: a\n%{ if warm }\nminRunners: 1\n%{ endif }");
  Read();
  EXPECT_THAT(Errors(),
              HasSubstr("pool.yaml.tftpl:2: this is a Terraform template with directives"));
}

}  // namespace
}  // namespace arcsim::setup
