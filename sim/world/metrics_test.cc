#include "sim/world/metrics.h"

#include <gmock/gmock.h>

#include "sim/world/helm.h"
#include "sim/world/testing.h"

namespace arcsim::sim {
namespace {

TEST(ParseMetricsTest, ReadsNamesLabelsAndValuesAndSkipsOtherLines) {
  EXPECT_EQ(Json(ParseMetrics(R"(# HELP jobs How many.
# TYPE jobs gauge
jobs 3

wait_bucket{le="+Inf",name="a,b=\"c\"} \\\n"} 1.5e3 1700000000
not a sample
)")),
            ParseYamlValue(R"(
- {name: jobs, labels: {}, value: 3}
- {name: wait_bucket, labels: {le: +Inf, name: "a,b=\"c\"} \\\n"}, value: 1500})"));
}

class ScrapeMetricsTest : public testing::WorldTest {
 protected:
  // Installs both charts, and gives the samples once the listener has had time to start.
  std::vector<Json> SamplesWith(const std::string& controller_values) {
    for (const HelmRelease& release : {HelmRelease{.chart = charts::Chart::kController,
                                                   .version = "0.14.2",
                                                   .values = ParseYamlValue(controller_values)},
                                       HelmRelease{.chart = charts::Chart::kScaleSet,
                                                   .version = "0.14.2",
                                                   .values = {{"maxRunners", 7}}}}) {
      EXPECT_EQ(ErrorOf(helm.Install(admin, WithDefaults(release))), "");
    }
    const Time end = clock.Now() + 2min;
    while (clock.Now() < end) clock.Step(end);
    return RunToCompletion(clock, ScrapeMetrics(world.cluster()));
  }

  Helm helm{world};
};

TEST_F(ScrapeMetricsTest, EachSampleNamesThePodThatServedIt) {
  const Json samples = SamplesWith(
      "metrics: {controllerManagerAddr: ':8080', listenerAddr: ':8080', listenerEndpoint: "
      "/metrics}");
  const Json& limit = FindItem(samples, "name", "gha_max_runners");
  EXPECT_EQ(At(limit, "value"), 7);
  EXPECT_THAT(Text(limit, "pod"), ::testing::EndsWith("-listener"));
  EXPECT_THAT(Text(FindItem(samples, "name", "gha_controller_running_listeners"), "pod"),
              ::testing::StartsWith("arc-gha-rs-controller-"));
}

TEST_F(ScrapeMetricsTest, ThereAreNoneUnlessTheChartTurnsThemOn) {
  EXPECT_THAT(SamplesWith("{}"), ::testing::IsEmpty());
  EXPECT_EQ(world.state().objects("Pod").size(), 2);
}

}  // namespace
}  // namespace arcsim::sim
