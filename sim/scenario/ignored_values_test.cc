#include "sim/scenario/ignored_values.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

using charts::Chart;

struct IgnoredCase {
  std::string values;
  // The path and the root cause, or "" if nothing is ignored.
  std::string expected;
  std::string says;
  std::string version = "0.14.2";
  Chart chart = Chart::kScaleSet;
};

void ExpectIgnored(const std::vector<IgnoredCase>& cases) {
  for (const IgnoredCase& given : cases) {
    Strings found;
    for (const reports::Finding& finding :
         IgnoredValueFindings({.chart = given.chart,
                               .version = given.version,
                               .values = ParseYamlValue(given.values)},
                              {})) {
      found.push_back(IgnoredPath(finding) + " " + std::string(finding.causes.back().code.name()));
      EXPECT_THAT(finding.Message(), ::testing::HasSubstr(given.says));
    }
    EXPECT_EQ(Join(found, ", "), given.expected) << given.values;
  }
}

TEST(IgnoredValuesTest, SaysWhatAnUnknownKeyWasMeantToBe) {
  ExpectIgnored({
      {"maxRunner: 5", "maxRunner key-misspelt", "write it as maxRunners"},
      {"proxy: {http: {uri: x}}", "proxy.http.uri key-misspelt", "proxy.http.url"},
      {"template: {maxRunners: 5}", "template.maxRunners key-misplaced", "as maxRunners"},
      {"template: {labels: {a: b}}", "template.labels key-misplaced", "template.metadata.labels"},
      {"nodeSelector: {a: b}", "nodeSelector key-misplaced", "template.spec.nodeSelector"},
      {"containerMode.type: dind", "containerMode.type key-has-dots"},
      {"flags: {logLevel: info}", "flags key-of-other-chart", "gha-runner-scale-set-controller"},
      {"minRunners: 1", "minRunners key-of-other-chart", "", "0.14.2", Chart::kController},
      {"scaleSetLabels: [a]", "scaleSetLabels key-too-new", "use 0.14.0 or later", "0.13.1"},
      {"flags: {runnerMaxConcurrentReconciles: 2}",
       "flags.runnerMaxConcurrentReconciles key-removed",
       "0.14.2. Remedy: write it as flags.ephemeralRunnerMax", "0.15.0", Chart::kController},
      {"containerMode: {dind: {image: x}}", "containerMode.dind dind-not-configurable"},
      {"\u00a0\u00a0type: dind", "\u00a0\u00a0type pasted-character", "non-breaking space"},
      {"name: x", "name key-unknown"},
  });
}

TEST(IgnoredValuesTest, NamesATypeThatTheChartSkips) {
  ExpectIgnored({
      {"maxRunners: '5'", "maxRunners number-is-text", "remove the quotes"},
      {"maxRunners: five", "maxRunners number-is-text", "write a number"},
      {"maxRunners: 5\u00a0", "maxRunners pasted-character", "non-breaking space"},
      {"maxRunners: \u201c5\u201d", "maxRunners pasted-character", "typographic quote"},
      {"proxy: {noProxy: a}", "proxy.noProxy value-of-wrong-type", "write a list"},
  });
}

TEST(IgnoredValuesTest, FindsWhatOtherSettingsMakeTheChartDrop) {
  const std::string claim = "kubernetesModeWorkVolumeClaim";
  const std::string dind = "containerMode: {type: dind}\ntemplate: {spec: ";
  ExpectIgnored({
      {"containerMode: {type: docker}", "containerMode.type container-mode-unknown",
       "dind, kubernetes, kubernetes-novolume"},
      {"containerMode: {type: kubernetes-novolume}", "containerMode.type key-too-new",
       "one of dind, kubernetes, or", "0.12.1"},
      {dind + "{containers: [{name: runner}, {name: dind}]}}",
       "template.spec.containers[1] dind-not-configurable"},
      {dind + "{initContainers: [{name: dind}]}}",
       "template.spec.initContainers[0] dind-name-taken"},
      {"containerMode: {type: dind, " + claim + ": {a: b}}",
       "containerMode." + claim + " value-needs-setting"},
      {"containerMode: {type: kubernetes, " + claim +
           ": {a: b}}\n"
           "template: {spec: {volumes: [{name: work}]}}",
       "containerMode." + claim + " value-overruled"},
      {"keyVault: {azureKeyVault: {url: x}}", "keyVault value-needs-setting"},
      {"labels: {app.kubernetes.io/name: x, team: y}",
       "labels.app.kubernetes.io/name key-reserved"},
      {"replicaCount: 0", "replicaCount zero-means-default", "", "0.14.2", Chart::kController},
  });
}

TEST(IgnoredValuesTest, RaisesNoFalseAlarm) {
  ExpectIgnored({
      {"{global: {a: b}, enabled: true, a: null, b: '', c: {d: []}, maxRunners: ''}"},
      {"containerMode: {type: ''}\ntemplate: {spec: {containers: [{name: dind}]}}"},
      {"containerMode: {type: kubernetes, kubernetesModeWorkVolumeClaim: {a: b}}"},
      {"x-limits: 5"},
      {"image: &i a/b\ntemplate: {spec: {containers: [{image: *i}]}}"},
      {"shared: {pod: &p {nodeName: a}}\ntemplate: {spec: {<<: *p, hostNetwork: true}}"},
      {"flags: {runnerMaxConcurrentReconciles: 2}", "", "", "0.10.0", Chart::kController},
  });
}

TEST(IgnoredValuesTest, IsAFindingOnlyFromFormat2AndOnlyWhileItLasts) {
  const std::string install = R"(
steps:
- install: {chart: controller, values: {replicaCuont: 2}}
)";
  EXPECT_TRUE(testing::Passes("format: 2" + install + R"(
- expect: {findings: {id: ignored-value, causes: key-misspelt}, count: 1}
- upgrade: {name: arc, version: 0.15.0, values: {replicaCuont: null, flags: {updateStrategy: x}}}
- expect: {findings: {id: ignored-value, causes: key-removed}, count: 1}
- expect: {findings: {id: ignored-value}, count: 1}
- uninstall: {name: arc}
- expect: {findings: {id: ignored-value}, count: 0})"));
  const reports::ScenarioResult lenient = testing::Play(install);
  EXPECT_THAT(lenient.findings, ::testing::IsEmpty());
  EXPECT_THAT(
      lenient.notes,
      ::testing::ElementsAre(::testing::HasSubstr("ARC 0.14.2 ignores the value replicaCuont")));
}

}  // namespace
}  // namespace arcsim::sim
