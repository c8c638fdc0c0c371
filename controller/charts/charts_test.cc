#include "controller/charts/charts.h"

#include <rapidcheck.h>

#include "controller/charts/helm.h"
#include "controller/charts/testing.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(ChartsTest, EveryChartRendersAtEveryVersionAndNoOther) {
  for (const std::string& name : ChartNames()) {
    Installation installation = name == "scale-set" ? ScaleSetWith("{}") : ControllerWith("{}");
    installation.chart = *FindChart(name);
    for (const std::string& version : VersionsOf(installation.chart)) {
      installation.release.version = version;
      EXPECT_EQ(RefusalOf(installation), "accepted") << name << " " << version;
    }
    installation.release.version = "9.9";
    EXPECT_THAT(RefusalOf(installation), HasSubstr(name + " chart has no version \"9.9\""));
  }
  EXPECT_EQ(FindChart("nginx"), std::nullopt);
}

TEST(ChartsTest, AccountsAndRolesComeBeforeWhatUsesThem) {
  const Result<Manifests> rendered = Render(ScaleSetWith("{}"));
  Strings kinds;
  for (const Json& object : rendered->objects) kinds.push_back(Text(object, "kind"));
  EXPECT_THAT(kinds, ElementsAre("ServiceAccount", "Secret", "Role", "RoleBinding",
                                 "AutoscalingRunnerSet"));
}

TEST(ChartsTest, IgnoredValuesGoAsDeepAsTheChartReads) {
  EXPECT_THAT(IgnoredValues(ScaleSetWith(R"(
    maxRuners: 5
    minRunners: "2"
    proxy: {http: {uri: x}}
    resourceMeta: {listenerRole: {labels: {any: key}}, listenerPod: {}}
    template: {spec: {anyField: 1}, metadata: {name: x}})")),
              ElementsAre("maxRuners", "minRunners", "proxy.http.uri", "resourceMeta.listenerPod",
                          "template.metadata.name"));
}

TEST(ChartsTest, IgnoredValuesFollowTheReleaseAndItsOverrides) {
  const std::string_view values = "flags: {runnerMaxConcurrentReconciles: 4}";
  Installation old = ControllerWith(values, "0.10.0");
  EXPECT_THAT(IgnoredValues(old), ElementsAre("flags.runnerMaxConcurrentReconciles"));
  EXPECT_THAT(IgnoredValues(ControllerWith(values, "0.10.1")), IsEmpty());
  old.release.overrides["chartConcurrencyUnderFlags"] = true;
  EXPECT_THAT(IgnoredValues(old), IsEmpty());
}

TEST(ChartsTest, AWrongTypeIsNamedWithoutItsValue) {
  EXPECT_EQ(RefusalOf(ControllerWith("flags: hunter2")),
            "values.flags must be a map, not a string");
  EXPECT_EQ(RefusalOf(ControllerWith("[1]")),
            "values must be a map, not a list that holds a number");
  EXPECT_EQ(
      RefusalOf(ScaleSetWith("template: {spec: {containers: [{name: runner, env: {A: b}}]}}")),
      "values.template.spec.containers[0].env must be a list of maps, not a map");
  EXPECT_EQ(RefusalOf(ScaleSetWith("template: null")),
            "values.template.spec is missing, and the chart needs it");
}

TEST(ChartsTest, NoValuesMakeAChartThrow) {
  const Strings paths = ToStrings(Yaml(R"([
    /labels, /labels/a, /annotations, /env, /image, /image/tag, /replicaCount, /flags,
    /flags/watchSingleNamespace, /metrics, /metrics/controllerManagerAddr, /metrics/port, /pprof,
    /serviceAccount, /serviceAccount/annotations, /imagePullSecrets, /podLabels, /volumes,
    /authSecret, /namespaceOverride, /githubConfigUrl, /githubConfigSecret, /minRunners, /maxRunners,
    /runnerScaleSetName, /scaleSetLabels, /proxy/http, /proxy/noProxy, /keyVault/type,
    /keyVault/azureKeyVault, /githubServerTLS/runnerMountPath, /resourceMeta/managerRole/labels,
    /githubServerTLS/certificateFrom/configMapKeyRef, /containerMode/type, /template/metadata,
    /template/spec, /template/spec/containers, /template/spec/volumes, /template/spec/initContainers])"));
  const auto samples = Yaml(R"([
    null, true, 0, -1, 2.5, 1.0e+300, "", "a: [", dind, kubernetes, azure_key_vault, [], [null], [a],
    [{}], [{name: runner}], [{name: runner, env: 1, volumeMounts: [{name: 1}]}], {}, {a: {b: c}}])");
  EXPECT_TRUE(rc::check([&] {
    Installation installation = ScaleSetWith("{}");
    installation.chart = *FindChart(*rc::gen::elementOf(ChartNames()));
    installation.release.version = *rc::gen::elementOf(VersionsOf(installation.chart));
    for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
      Json edit;
      const std::string path = *rc::gen::elementOf(paths);
      Json* place = &edit;
      for (const std::string& key : Split(path.substr(1), '/')) place = &(*place)[key];
      *place = *rc::gen::elementOf(AsItems(samples));
      installation.values = MergeValues(installation.values, std::move(edit));
    }
    IgnoredValues(installation);
    const Result<Manifests> rendered = Render(installation);
    return rendered.ok() ? !rendered->objects.empty() : !rendered.status().message().empty();
  }));
}

}  // namespace
}  // namespace arcsim::charts
