#include "controller/scaleset/reconcilers/runner_tally.h"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "controller/names/keys.h"

namespace arcsim::scaleset {
namespace {

Runner AnyRunner(const std::string& name) {
  Json runner;
  const int created = *rc::gen::inRange(0, 3);
  runner["metadata"] = {
      {"name", name},
      {"uid", name + "-" + std::to_string(created)},
      {"creationTimestamp", FormatTime(Time(1s * created))},
      {"annotations", {{names::kPatchIdAnnotation, std::to_string(*rc::gen::inRange(-1, 4))}}}};
  if (*rc::gen::inRange(0, 5) == 0) runner["metadata"]["deletionTimestamp"] = FormatTime(Time());
  runner["status"] = {
      {"phase", *rc::gen::element<std::string>("", "Pending", "Running", "Succeeded", "Failed")},
      {"runnerId", *rc::gen::inRange(0, 3)},
      {"jobId", *rc::gen::element<std::string>("", "job")}};
  return Runner(kube::Object(Share(std::move(runner))));
}

void CheckAgainstAWalk(const RunnerTally& tally, const std::map<std::string, Runner>& runners) {
  std::int64_t total = 0;
  std::int64_t latest = 0;
  std::vector<std::tuple<bool, Time, std::string>> idle;
  for (const auto& [name, runner] : runners) {
    latest =
        std::max<std::int64_t>(latest, std::stoi(runner.annotation(names::kPatchIdAnnotation)));
    if (runner.IsBeingDeleted() || runner.phase() == names::kSucceeded) continue;
    ++total;
    if (runner.IsDone() || runner.id() == 0 || runner.HasJob(true)) continue;
    idle.emplace_back(runner.phase() == names::kRunning, runner.created(), name);
  }
  std::ranges::sort(idle);
  RC_ASSERT(tally.empty() == runners.empty());
  RC_ASSERT(tally.counts().total == total);
  RC_ASSERT(tally.latest_patch_id() == latest);
  RC_ASSERT(std::ranges::equal(tally.Idle(), idle, {}, &Runner::name,
                               [](const auto& entry) { return std::get<2>(entry); }));
}

TEST(RunnerTallyTest, AgreesWithAWalkOverAllRunnersAfterEveryChange) {
  EXPECT_TRUE(rc::check([] {
    RunnerTally tally(/*busy_by_job_id=*/true);
    std::map<std::string, Runner> runners;
    for (int change = 0; change < 30; ++change) {
      const std::string name = std::to_string(*rc::gen::inRange(0, 8));
      const auto old = runners.extract(name);
      if (*rc::gen::inRange(0, 4) == 3) {
        if (old) tally.Remove(old.mapped());
      } else if (const Runner& runner = runners.emplace(name, AnyRunner(name)).first->second; old) {
        tally.Replace(old.mapped(), runner);
      } else {
        tally.Add(runner);
      }
      CheckAgainstAWalk(tally, runners);
    }
  }));
}

}  // namespace
}  // namespace arcsim::scaleset
