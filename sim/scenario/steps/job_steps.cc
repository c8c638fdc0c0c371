#include <fmt/format.h>

#include "sim/scenario/step_context.h"
#include "sim/scenario/steps/steps.h"
#include "sim/workload/workload.h"

namespace arcsim::sim {
namespace {

// One `scale` for durations and gaps leaves the number of jobs, and how many overlap, as they were.
Task<> QueueJobs(StepContext& context, Workload workload, double scale, Random random) {
  World& world = context.world();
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
    const std::int64_t id = world.github().Queue(std::move(job));
    // The waits of a shortened replay cannot be compared with the recorded ones.
    if (workload.history && scale == 1) context.replayed_jobs()[id] = workload.history->at(index);
  }
}

Action ReadJobs(const Node& node, ScenarioBuilder& builder) {
  const std::optional<Node> trace = node.Find("trace");
  const Workload workload = trace ? ReadReplay(node, builder.PathOf(*trace)) : ReadWorkload(node);
  builder.scenario.jobs += workload.expected_count;
  if (builder.scenario.jobs > kMostJobs) {
    node.Fail(fmt::format("this makes about {} jobs, and a scenario may have {}",
                          builder.scenario.jobs, kMostJobs));
  }
  return [workload](StepContext& context, kube::Client& /*client*/) {
    for (const std::string& note : workload.notes) context.Note(note);
    const double scale = context.JobTimeScale(workload.mean_duration);
    context.RunInBackground(QueueJobs(context, workload, scale, context.world().ForkRandom()));
    return Status();
  };
}

Action ReadCancel(const Node& node, ScenarioBuilder& builder) {
  return [filter = Filter::Parse(node.Require("jobs"), builder.saved), limit = ReadLimit(node)](
             StepContext& context, kube::Client& /*client*/) {
    std::size_t cancelled = 0;
    for (const Record& job : context.SelectAtLeastOne(filter)) {
      if (cancelled < limit && context.world().github().Cancel(job.id.number)) ++cancelled;
    }
    if (cancelled == 0)
      throw ScenarioFailure({.message = "every job that matches has already ended"});
    return Status();
  };
}

}  // namespace

std::vector<StepKind> JobSteps() {
  return {
      {.verb = "jobs", .schema = WorkloadSchema(), .read = ReadJobs, .path_keys = {"trace"}},
      {.verb = "cancel",
       .keys = {{"jobs", schema::Ref("jobs"), kRequired}, LimitKey()},
       .read = ReadCancel},
  };
}

}  // namespace arcsim::sim
