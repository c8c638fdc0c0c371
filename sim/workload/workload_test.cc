#include "sim/workload/workload.h"

#include <gmock/gmock.h>

#include "sim/workload/daily_curve.h"

namespace arcsim::sim {
namespace {

using ::testing::ElementsAre;

Workload WorkloadOf(const std::string& yaml) {
  const Node node(ParseYaml(yaml, "s.yaml").front(), "s.yaml");
  const std::string trace = node.TextOr("trace");
  return trace.empty() ? ReadWorkload(node)
                       : ReadReplay(node, "bench/workloads/sample-history." + trace);
}

TEST(DailyCurveTest, TheRateRunsStraightBetweenPointsAndAcrossMidnight) {
  // From 0 at 6h up to 1 at 18h, and so 0.5 at midnight.
  const DailyCurve curve({{6h, 0}, {18h, 1}});
  EXPECT_NEAR(curve.ArrivalsUntil(6h), 6 * 3600 * 0.25, 1e-6);
  EXPECT_NEAR(curve.ArrivalsUntil(12h), 12 * 3600 * 0.25, 1e-6);
  EXPECT_NEAR(curve.ArrivalsUntil(48h), 48 * 3600 * 0.5, 1e-6);
}

TEST(WorkloadTest, DailyJobsComeAsTheCurveSays) {
  const Workload workload =
      WorkloadOf("{runsOn: a, daily: {6h: 0/h, 12h: 200/h, 18h: 0}, for: 10d}");
  EXPECT_NEAR(workload.expected_count, 12'000, 1);
  std::array<int, 8> by_three_hours{};
  Random random(1);
  for (Duration now{}; (now += *workload.gap(0, now, random)) < workload.lasts;) {
    ++by_three_hours.at(now % 24h / 3h);
  }
  // Within four standard deviations.
  const auto about = [](int mean, int margin) {
    return ::testing::AllOf(::testing::Gt(mean - margin), ::testing::Lt(mean + margin));
  };
  EXPECT_THAT(by_three_hours, ElementsAre(0, 0, about(1500, 155), about(4500, 270),
                                          about(4500, 270), about(1500, 155), 0, 0));
}

TEST(WorkloadTest, AReplayKeepsEachJobsTimeDurationAndResult) {
  const Workload workload = WorkloadOf("{trace: json, withLabels: Linux, runsOn: mine, for: 15m}");
  Random random(1);
  EXPECT_EQ(workload.count, 4);
  EXPECT_EQ(workload.gap(0, 0s, random), std::nullopt);
  EXPECT_EQ(workload.gap(2, 1s, random), 12min + 22s);
  const github::JobSpec second = workload.job(1, random);
  EXPECT_EQ(second.runs_on, Strings{"mine"});
  EXPECT_EQ(second.duration, 220s);
  EXPECT_TRUE(second.fails);
  EXPECT_THAT(workload.notes, ElementsAre("jobs in the file that never ran are left out: 1"));
  EXPECT_EQ(WorkloadOf("{trace: json}").job(0, random).runs_on, Strings{"ubuntu-latest"});
}

TEST(WorkloadTest, AStepThatMakesNoSenseIsRefused) {
  for (const auto& [yaml, cause] :
       StringMap{{"{runsOn: a, daily: {9h: 0}}", "a rate above 0"},
                 {"{runsOn: a, daily: {24h: 1/h}}", "since midnight"},
                 {"{runsOn: a, daily: {9h: 1/h, 8h: 2/h}}", "must rise"},
                 {"{runsOn: a, daily: {9h: 1/h}, rate: 1/s}", "daily"},
                 {"{runsOn: a, rate: 0/s, count: 1}", "more than 0"},
                 {"{trace: csv, every: 1s}", "every"},
                 {"{trace: csv, withLabels: mac}", "no job in the file has"}}) {
    EXPECT_THAT([&] { WorkloadOf(yaml); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)))
        << yaml;
  }
}

}  // namespace
}  // namespace arcsim::sim
