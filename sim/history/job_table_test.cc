#include "sim/history/job_table.h"

#include <gmock/gmock.h>

namespace arcsim::sim {
namespace {

auto FieldsOfJob(const event::Job& job) {
  return std::tuple(job.id, job.runs_on, job.state, job.result, job.cause, job.scale_set,
                    job.runner, job.queued, job.assigned, job.started, job.completed);
}

TEST(JobTableTest, GivesBackEachRecordAsItWasPut) {
  const Time start;
  const std::vector<event::Job> jobs = {
      {1,
       {"linux", "x64"},
       event::JobState::kCompleted,
       "succeeded",
       "",
       "linux",
       "linux-5k5tw-runner-9w2zs",
       start,
       start + 1s,
       start + 2s,
       start + 3s},
      {2, {"linux"}, event::JobState::kAssigned, "", "", "linux", "", start, start + 1s},
      {3,
       {"gpu"},
       event::JobState::kCompleted,
       "canceled",
       "it was canceled",
       "",
       "",
       start,
       std::nullopt,
       std::nullopt,
       start + 9s},
      {4,
       {"gpu"},
       event::JobState::kCompleted,
       "failed",
       "",
       "",
       "plain",
       start,
       start,
       start,
       start}};
  JobTable table;
  for (const event::Job& job : jobs) table.Put({.id = job.id});
  for (const event::Job& job : jobs) table.Put(job);

  std::size_t index = 0;
  for (const event::Job& job : table.All()) {
    EXPECT_EQ(FieldsOfJob(job), FieldsOfJob(jobs.at(index++)));
  }
  EXPECT_EQ(index, jobs.size());
  EXPECT_THAT(table.unfinished(), ::testing::ElementsAre(::testing::Key(2)));
  EXPECT_FALSE(table.contains(0));
  EXPECT_FALSE(table.contains(5));
}

}  // namespace
}  // namespace arcsim::sim
