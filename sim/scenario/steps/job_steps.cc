#include <fmt/format.h>

#include "sim/scenario/stage.h"
#include "sim/scenario/steps/steps.h"
#include "sim/workload/workload.h"

namespace arcsim::sim {
namespace {

// One `scale` for durations and gaps leaves the number of jobs, and how many overlap, as they were.
Task<> QueueJobs(World& world, Workload workload, double scale, Random random) {
  const auto scaled = [scale](Duration time) {
    return scale == 1 ? time : FromSeconds(ToSeconds(time) * scale);
  };
  const Time began = world.clock().Now();
  Duration elapsed{};
  for (std::int64_t index = 0; index < workload.count; ++index) {
    const std::optional<Duration> gap = workload.gap(index, elapsed, random);
    elapsed += gap.value_or(Duration{});
    if (elapsed >= workload.lasts) break;
    if (gap) co_await world.clock().SleepUntil(began + scaled(elapsed));
    github::JobSpec job = workload.job(index, random);
    job.duration = scaled(job.duration);
    world.github().Queue(std::move(job));
  }
}

}  // namespace

Action ReadJobs(const Node& node, Reading& reading) {
  const std::optional<Node> trace = node.Find("trace");
  const Workload workload = trace ? ReadReplay(node, reading.PathOf(*trace)) : ReadWorkload(node);
  reading.scenario.jobs += workload.expected_count;
  if (reading.scenario.jobs > kMostJobs) {
    node.Fail(fmt::format("this makes about {} jobs, and a scenario may have {}",
                          reading.scenario.jobs, kMostJobs));
  }
  return [workload](Stage& stage, kube::Client& /*client*/) {
    for (const std::string& note : workload.notes) stage.Note(note);
    const double scale = stage.JobScale(workload.mean_duration);
    stage.RunInBackground(QueueJobs(stage.world(), workload, scale, stage.world().ForkRandom()));
    return Status();
  };
}

Action ReadCancel(const Node& node, Reading& reading) {
  node.AllowOnly({"jobs", "limit"});
  return [filter = Filter::Parse(node.Require("jobs"), reading.saved), limit = ReadLimit(node)](
             Stage& stage, kube::Client& /*client*/) {
    std::size_t cancelled = 0;
    for (const Record& job : stage.SelectSome(filter)) {
      if (cancelled < limit && stage.world().github().Cancel(job.id.number)) ++cancelled;
    }
    if (cancelled == 0)
      throw ScenarioFailure({.message = "every job that matches has already ended"});
    return Status();
  };
}

}  // namespace arcsim::sim
