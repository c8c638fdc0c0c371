#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/net/real/scratch_folder.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

// Replays two jobs, a minute apart, that each wait exactly 10 s for an idle runner.
reports::ScenarioResult ReplayWithRecordedWait(int seconds, std::string_view then = "5m") {
  const net::ScratchFolder folder;
  WriteFile(folder.path() / "jobs.csv",
            fmt::format("queued,started,duration\n0,{},5\n60,{},5\n", seconds, 60 + seconds));
  return testing::Play(fmt::format(R"(
timings: {{assign: 10s}}
steps:
  - install: {{chart: controller}}
  - install: {{chart: scale-set, name: linux, values: {{minRunners: 2}}}}
  - wait: 2m
  - jobs: {{runsOn: linux}}
  - jobs: {{runsOn: linux, trace: {}}}
  - wait: {})",
                                   (folder.path() / "jobs.csv").string(), then));
}

TEST(ReplayedJobsTest, RecordedWaitsAreShownBesideSimulatedOnesAndWarnedOfIfFarApart) {
  const reports::ScenarioResult far = ReplayWithRecordedWait(62);
  EXPECT_THAT(reports::ShowResult(far, false),
              ::testing::HasSubstr("waits of 2 replayed jobs: recorded p50 62.0s, p95 62.0s; "
                                   "simulated p50 10.0s, p95 10.0s\n  warning: test.yaml: the "
                                   "simulated waits are far from the recorded ones"));
  const reports::ScenarioResult near = ReplayWithRecordedWait(11);
  EXPECT_EQ(near.recorded_waits->recorded.p50, 11);
  EXPECT_TRUE(near.warnings.empty());
}

TEST(ReplayedJobsTest, AJobThatStillWaitsCountsOnlyOnceItHasWaitedLongerThanRecorded) {
  EXPECT_EQ(ReplayWithRecordedWait(9, "65s").recorded_waits->jobs, 1);
  EXPECT_EQ(ReplayWithRecordedWait(2, "65s").recorded_waits->jobs, 2);
}

}  // namespace
}  // namespace arcsim::sim
