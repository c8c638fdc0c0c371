#include "controller/charts/testing.h"

namespace arcsim::charts {
namespace {

Json ListenerConfigOf(std::string_view values) {
  return At(RenderByName(ScaleSetWith(values, "0.15.0")), "AutoscalingRunnerSet/linux", "spec",
            "listenerConfig");
}

TEST(ValuesSchemaTest, ListenerConfigGoesOverItsDefaults) {
  EXPECT_EQ(ListenerConfigOf("{}"), Yaml("scaler: {qps: 50, burst: 100}"));
  EXPECT_EQ(ListenerConfigOf("listenerConfig: {scaler: {qps: 1, burst: null}}"),
            Yaml("scaler: {qps: 1}"));
  EXPECT_EQ(ListenerConfigOf("listenerConfig: null"), nullptr);
}

TEST(ValuesSchemaTest, EveryProblemIsListed) {
  EXPECT_EQ(RefusalOf(ScaleSetWith(
                "listenerConfig: {qps: 5, scaler: {qps: 0, burst: '5', a: 1, b: 2}}", "0.15.0")),
            "values don't meet the specifications of the schema(s) in the following chart(s):\n"
            "gha-runner-scale-set:\n"
            "- at '/listenerConfig/scaler/burst': got string, want integer\n"
            "- at '/listenerConfig/scaler/qps': minimum: got 0, want 1\n"
            "- at '/listenerConfig/scaler': additional properties 'a', 'b' not allowed\n"
            "- at '/listenerConfig': additional properties 'qps' not allowed");
  EXPECT_THAT(RefusalOf(ScaleSetWith("listenerConfig: {scaler: {qps: 1.5}}", "0.15.0")),
              testing::EndsWith("got number, want integer"));
  EXPECT_THAT(RefusalOf(ScaleSetWith("listenerConfig: {scaler: [1]}", "0.15.0")),
              testing::EndsWith("got array, want null or object"));
}

TEST(ValuesSchemaTest, AnOlderChartIgnoresListenerConfig) {
  const Installation old = ScaleSetWith("listenerConfig: {scaler: {qps: 0}}");
  EXPECT_EQ(RefusalOf(old), "accepted");
  EXPECT_EQ(IgnoredValues(old), Strings{"listenerConfig"});
}

}  // namespace
}  // namespace arcsim::charts
