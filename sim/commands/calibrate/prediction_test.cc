// These tests are synthetic: the history is arcsim's own, made with timings that the calibration is
// not told. They show that the fit works, and not that the model is right about a real cluster.

#include <gmock/gmock.h>

#include "sim/commands/calibrate/testing.h"
#include "sim/commands/common/testing.h"

namespace arcsim::calibrate {
namespace {

using ::testing::HasSubstr;
using testing::Record;
using testing::ScenarioText;

class PredictionTest : public cli::ProgramTest {
 protected:
  // Calibrates on one day, pastes what is printed into the scenario, and replays another day, which
  // has other jobs and is busier.
  void ExpectPredicted(const std::string& hidden, const std::string& cluster,
                       const std::string& values, const std::string& dump) {
    const auto day = [&](int seed, int jobs_an_hour, int count) {
      return Record(ScenarioText(
          fmt::format("{}\nseed: {}\ntimings: {{{}}}", cluster, seed, hidden), values,
          fmt::format("runsOn: linux, rate: {}/h, count: {}, duration: {{median: 3m, p95: 8m}}",
                      jobs_an_hour, count)));
    };
    const testing::Recording first = day(11, 100, 150);
    Write("first.csv", first.history);
    Write("dump.json", first.dump);
    Write("second.csv", day(12, 120, 200).history);
    Write("s.yaml", ScenarioText(cluster, values, "trace: first.csv"));
    const Ran calibrated = Arcsim("calibrate s.yaml " + dump);
    ASSERT_EQ(calibrated.status, 0) << calibrated.output;
    printed = calibrated.output;

    Write("next.yaml", ScenarioText(printed + cluster, values, "trace: second.csv"));
    ASSERT_EQ(Arcsim("bench next.yaml --json next.json").status, 0) << printed;
    ExpectCloseToRecorded(Items(ReadJson("next.json"), "settings").at(0));
  }

  // `figures` are those of a setting, or of one of its scale sets.
  void ExpectCloseToRecorded(const Json& figures) const {
    const Json& waits = At(figures, "recordedWaits");
    for (const char* figure : {"p50", "p95"}) {
      const double recorded = At(waits, "recorded", figure).get<double>();
      EXPECT_NEAR(At(waits, "simulated", figure).get<double>(), recorded, 0.15 * recorded)
          << figure << "\n"
          << printed;
    }
  }

  std::string printed;
};

TEST_F(PredictionTest, FromAHistoryAlone) {
  ExpectPredicted(
      "assign: {min: 4s, max: 9s}, containerStart: 12s, runnerConnect: {median: 35s, p95: 55s}", "",
      "", "");
  EXPECT_THAT(printed, HasSubstr("cannot tell runnerConnect apart from assign"));
}

TEST_F(PredictionTest, WithADumpAndNodesThatScale) {
  ExpectPredicted(
      "assign: {min: 6s, max: 10s}, containerStart: {min: 3s, max: 7s}, imagePull: {min: 30s, max: "
      "50s}, nodeProvision: {min: 120s, max: 160s}, runnerConnect: {median: 14s, p95: 20s}",
      "cluster: {nodes: [{name: system}, {name: ci, max: 50, pods: 1, consolidateAfter: 1m, "
      "labels: {ci: a}}]}",
      "template: {spec: {nodeSelector: {ci: a}}}", "dump.json");
  // Pods here often get a node that another asked for, so their waits do not show how long one
  // takes.
  EXPECT_THAT(printed, ::testing::ContainsRegex("nodeProvision: [^#]*# fitted"));
  EXPECT_THAT(printed, ::testing::ContainsRegex("imagePull: [^#]*# measured"));
}

// One keeps idle runners and the other does not, so their jobs wait for different things.
TEST_F(PredictionTest, ForEachOfTwoScaleSets) {
  const auto scenario = [](const std::string& settings, const std::string& jobs) {
    return settings + R"(
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: cold}
  - install: {chart: scale-set, name: warm, values: {minRunners: 6}}
  - wait: 10m
)" + jobs;
  };
  const auto day = [&](int seed, int jobs_an_hour) {
    std::string jobs;
    for (const char* scale_set : {"cold", "warm"}) {
      jobs += fmt::format("  - jobs: {{runsOn: {}, rate: {}/h, count: 100, duration: 3m}}\n",
                          scale_set, jobs_an_hour);
    }
    const char* hidden = "assign: {min: 8s, max: 12s}, runnerConnect: {median: 35s, p95: 50s}";
    return Record(scenario(fmt::format("seed: {}\ntimings: {{{}}}", seed, hidden), jobs)).history;
  };
  Write("first.csv", day(11, 50));
  Write("second.csv", day(12, 60));
  Write("s.yaml", scenario("", "  - jobs: {trace: first.csv}\n"));
  const Ran calibrated = Arcsim("calibrate s.yaml");
  ASSERT_EQ(calibrated.status, 0) << calibrated.output;
  printed = calibrated.output;

  Write("next.yaml", scenario(printed, "  - jobs: {trace: second.csv}\n"));
  ASSERT_EQ(Arcsim("bench next.yaml --json next.json").status, 0) << printed;
  const Json scale_sets = At(Items(ReadJson("next.json"), "settings").at(0), "scaleSets");
  ASSERT_EQ(scale_sets.size(), 2);
  for (const Json& figures : scale_sets) ExpectCloseToRecorded(figures);
}

}  // namespace
}  // namespace arcsim::calibrate
