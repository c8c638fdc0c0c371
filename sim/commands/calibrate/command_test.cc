#include <gmock/gmock.h>

#include "sim/commands/calibrate/testing.h"
#include "sim/commands/common/testing.h"

namespace arcsim::calibrate {
namespace {

using ::testing::HasSubstr;
using testing::Record;
using testing::ScenarioText;

class CalibrateCommandTest : public cli::ProgramTest {
 protected:
  // The history's runners take 20 s to connect, and it has 12 jobs that come alone and then 24 in a
  // rush.
  void RecordHistory(const std::string& values) {
    Write("jobs.csv", Record(ScenarioText("timings: {runnerConnect: 20s}", values,
                                          "runsOn: linux, count: 12, every: 5m") +
                             "  - wait: 1h\n  - jobs: {runsOn: linux, count: 24, every: 3s}")
                          .history);
  }

  Json Calibrate(const std::string& values, const std::string& settings = "") {
    Write("s.yaml", ScenarioText(settings, values, "trace: jobs.csv"));
    const Ran ran = Arcsim("calibrate s.yaml --json out.json");
    EXPECT_EQ(ran.status, 0) << ran.output;
    output = ran.output;
    return ReadJson("out.json");
  }

  static double MedianOf(const Json& report, const char* timing) {
    return ToSeconds(ParseDuration(Text(report, "timings", timing, "median")).value_or(0s));
  }

  std::string output;
};

TEST_F(CalibrateCommandTest, WhatIsPrintedIsAScenariosTimingsAndKeepsThoseItHad) {
  RecordHistory("maxRunners: 2");
  const Json report =
      Calibrate("maxRunners: 2, githubConfigSecret: mine", "timings: {watch: {min: 0, max: 3ms}}");
  EXPECT_NEAR(MedianOf(report, "runnerConnect"), 20, 2);
  EXPECT_EQ(Text(report, "sources", "runnerConnect", "source"), "fitted");
  EXPECT_EQ(Text(report, "timings", "watch", "max"), "3ms");
  EXPECT_EQ(Int(report, "fittedJobs"), 24);
  EXPECT_EQ(Int(report, "heldOut", "jobs"), 12);
  EXPECT_EQ(At(report, "close"), true);
  EXPECT_EQ(ParseYamlValue(output), Json({{"timings", At(report, "timings")}}));
  Write("next.yaml", output + "steps: []");
  EXPECT_EQ(Arcsim("lint next.yaml").status, 0);
}

TEST_F(CalibrateCommandTest, WaitsAtALimitThatTheScenarioLacksAreNamedAndNotFitted) {
  RecordHistory("maxRunners: 2");
  const Json report = Calibrate("");
  EXPECT_NEAR(MedianOf(report, "runnerConnect"), 20, 2);
  EXPECT_THAT(output, HasSubstr("linux never ran more than 2 jobs at once"));
  EXPECT_THAT(output, HasSubstr("miss the recorded waits by more than 15%"));
}

TEST_F(CalibrateCommandTest, ALimitThatTheHistoryExceedsIsNamed) {
  RecordHistory("maxRunners: 4");
  EXPECT_FALSE(Has(Calibrate("maxRunners: 2"), "timings", "runnerExit"));
  EXPECT_THAT(output, HasSubstr("linux ran 4 jobs at once in the history"));
}

TEST_F(CalibrateCommandTest, BadInputIsRefusedWithItsCause) {
  std::string many = "queued,started,duration,labels\n";
  for (int i = 0; i < 30; ++i) many += fmt::format("{},{},1,windows\n", i, i + 5);
  for (const auto& [name, history] :
       StringMap{{"few", "queued,started,duration,labels\n0,5,1,linux"},
                 {"unstarted", "queued,duration,labels\n0,1,linux"},
                 {"others", many}}) {
    Write(name + ".csv", history);
    Write(name + ".yaml", ScenarioText("", "", "trace: " + name + ".csv"));
  }
  Write("made-up.yaml", ScenarioText("", "", "runsOn: linux"));
  Write("two.yaml", ScenarioText("variants: {a: {}, b: {}}", "", "trace: few.csv"));
  Write("cut.yaml", "apiVersion: v1\nitems: []\n");
  for (const auto& [arguments, cause] :
       StringMap{{"missing.yaml", "missing.yaml"},
                 {".", "is a folder"},
                 {"made-up.yaml", "there is no history"},
                 {"few.yaml", "too few jobs to calibrate on: 1 have"},
                 {"unstarted.yaml", "no recorded waits"},
                 {"others.yaml", "the others run on windows"},
                 {"two.yaml", "--variant the one that the history had: a, b"},
                 {"few.yaml cut.yaml", "cut.yaml:1: this list"},
                 {"few.yaml two.yaml", "calibrate reads what `kubectl get"},
                 {"few.yaml --fit-jobs 0", "--fit-jobs"},
                 {"few.yaml --json few.csv", "input"}}) {
    const Ran ran = Arcsim("calibrate " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, HasSubstr(cause)) << arguments;
  }
}

}  // namespace
}  // namespace arcsim::calibrate
