#include "controller/scaleset/api/typed.h"

#include <gmock/gmock.h>

#include "core/base/yaml.h"

namespace arcsim::scaleset {
namespace {

TEST(TypedTest, DropsEmptyFieldsAndAddsWhatGoAlwaysWrites) {
  const Json spec = ParseYamlValue(R"(
    runnerGroup: ""
    minRunners: 0
    proxy: {http: {url: ""}, noProxy: []}
    ephemeralRunnerMetadata: {labels: {a: ""}, annotations: {}}
    template: {spec: {containers: [{name: runner, tty: false, resources: {limits: {cpu: 0.5}}}, {name: b}]}})");
  EXPECT_EQ(*TypedScaleSetSpec(spec, Settings(releases::Release())), ParseYamlValue(R"(
    minRunners: 0
    proxy: {http: {}}
    ephemeralRunnerMetadata: {labels: {a: ""}}
    template:
      metadata: {}
      spec: {containers: [{name: runner, resources: {limits: {cpu: 500m}}}, {name: b, resources: {}}]})"));
}

TEST(TypedTest, AReleaseCannotSeeFieldsThatCameAfterIt) {
  const Json spec = ParseYamlValue(R"(
    listenerMetrics: {gauges: {g: {labels: [name]}}}
    vaultConfig: {type: azure_key_vault}
    runnerScaleSetLabels: [gpu]
    autoscalingListener: {labels: {a: b}})");
  const auto fields = [&](const char* version) {
    return TypedScaleSetSpec(spec, Settings(releases::Release{version}))->size() - 1;
  };
  EXPECT_EQ(fields("0.10.1"), 0);
  EXPECT_EQ(fields("0.11.0"), 1);
  EXPECT_EQ(fields("0.13.1"), 2);
  EXPECT_EQ(fields("0.14.0"), 4);
}

TEST(TypedTest, FailsOnAValueOfTheWrongType) {
  const Result<Json> typed =
      TypedRunnerSpec(ParseYamlValue("{spec: {containers: 7}}"), Settings(releases::Release()));
  ASSERT_FALSE(typed.ok());
  EXPECT_THAT(typed.status().message(), testing::HasSubstr("cannot unmarshal number"));
}

}  // namespace
}  // namespace arcsim::scaleset
