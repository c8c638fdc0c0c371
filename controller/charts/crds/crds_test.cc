#include "controller/charts/crds/legacy_crds.h"
#include "controller/charts/crds/pod_schema.h"
#include "controller/charts/crds/scale_set_crds.h"
#include "controller/charts/testing.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

// Follows a dotted path of properties, through lists.
const Json& PropertyAt(const Json& schema, std::string_view path) {
  const Json* found = &schema;
  for (const std::string& name : Split(path, '.')) {
    found = &At(Has(*found, "items") ? At(*found, "items") : *found, "properties", name);
  }
  return *found;
}

const Json& SchemaOf(const std::vector<SharedJson>& crds, std::string_view kind) {
  const auto found = std::ranges::find(
      crds, kind, [](const SharedJson& crd) { return Text(*crd, "spec", "names", "kind"); });
  ARCSIM_CHECK(found != crds.end());
  return At(Items(**found, "spec", "versions").front(), "schema", "openAPIV3Schema");
}

TEST(CrdsTest, TheyAreBuiltOncePerProcess) {
  const releases::ChartTraits traits = releases::ChartTraitsOf({});
  EXPECT_EQ(ScaleSetCrds(traits).size(), 4);
  EXPECT_EQ(ScaleSetCrds(traits), ScaleSetCrds(traits));
}

TEST(CrdsTest, EachReleaseKnowsThePodFieldsOfItsTime) {
  const std::pair<std::string, releases::Span> known_in[] = {
      {"containers.restartPolicy", releases::Since("0.9.0")},
      {"containers.lifecycle.preStop.sleep", releases::Since("0.11.0")},
      {"volumes.image", releases::Since("0.11.0")},
      {"containers.env.valueFrom.fileKeyRef", releases::Since("0.13.0")},
      {"workloadRef", releases::Between({"0.14.0"}, {"0.15.0"})},
      {"schedulingGroup.podGroupName", releases::Since("0.15.0")},
      {"volumes.secret.defaultUser", releases::Since("0.15.0")},
      {"volumes.projected.sources.configMap.items.user", releases::Since("0.15.0")},
      {"volumes.projected.sources.configMap.defaultUser", releases::Unreleased()}};
  for (const std::string& version : releases::Versions()) {
    const auto crds = ScaleSetCrds(releases::ChartTraitsOf({version}));
    const Json& pod = PropertyAt(SchemaOf(crds, "AutoscalingRunnerSet"), "spec.template.spec");
    for (const auto& [path, span] : known_in) {
      EXPECT_EQ(!PropertyAt(pod, path).is_null(), span.Includes(version))
          << path << " in " << version;
    }
  }
}

TEST(CrdsTest, OlderPodsHaveFewerListTypesAndDefaults) {
  const Json old = schema::BuiltIn("core.v1.PodSpec", {.v1_28 = true});
  const Json newer = schema::BuiltIn("core.v1.PodSpec", {.v1_28 = true, .v1_32 = true});
  EXPECT_FALSE(Has(PropertyAt(old, "containers.env"), "x-kubernetes-list-type"));
  EXPECT_EQ(Text(PropertyAt(newer, "containers.env"), "x-kubernetes-list-type"), "map");
  EXPECT_FALSE(Has(PropertyAt(old, "imagePullSecrets.name"), "default"));
  EXPECT_TRUE(Has(PropertyAt(newer, "imagePullSecrets.name"), "default"));
  EXPECT_EQ(Text(PropertyAt(old, "containers.ports.protocol"), "default"), "TCP");
}

TEST(CrdsTest, TheBrokenLegacyCrdsRequireANameThatTheyPrune) {
  const auto broken = LegacyCrds({.prunes_containers = true});
  const auto fixed = LegacyCrds({});
  for (const std::string list :
       {"containers", "initContainers", "sidecarContainers", "ephemeralContainers"}) {
    const std::string path = "spec.template.spec." + list;
    EXPECT_EQ(At(PropertyAt(SchemaOf(broken, "RunnerDeployment"), path), "items"),
              Yaml("{type: object, required: [name]}"));
    EXPECT_EQ(PropertyAt(SchemaOf(fixed, "RunnerDeployment"), path + ".image"),
              Yaml("type: string"));
  }
}

}  // namespace
}  // namespace arcsim::charts
