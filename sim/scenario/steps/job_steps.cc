#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/scenario/stage.h"
#include "sim/scenario/steps/steps.h"

namespace arcsim::sim {
namespace {

constexpr std::int64_t kMostJobs = 1'000'000;

struct Workload {
  github::JobSpec job;
  Delay duration = 1min;
  std::int64_t count = 1;
  // Between jobs; none means that all come at once.
  std::optional<Delay> gap;
  bool starts_with_gap = false;
  Duration lasts = kLongestRun;
};

// The mean gap of a rate such as 2/s, 30/m or 5/10m.
Duration ReadRate(const Node& node) {
  const Strings parts = Split(AsText(node.json()), '/');
  if (parts.size() == 2) {
    const std::optional<double> jobs = ParseDouble(parts[0]);
    const std::optional<Duration> per = ParseDuration(parts[1]) ? ParseDuration(parts[1]) : ParseDuration("1" + parts[1]);
    if (jobs && per && *jobs > 0 && ToSeconds(*per) / *jobs >= 1e-6) return FromSeconds(ToSeconds(*per) / *jobs);
  }
  node.FailAsNot("a rate such as 2/s, 30/m or 100/h");
}

// Reads when the jobs come, and returns about how many there will be.
std::int64_t ReadArrivals(const Node& node, Workload& workload) {
  const std::optional<Node> count = node.Find("count");
  const std::optional<Node> lasts = node.Find("for");
  if (count) workload.count = count->ToInt(1, kMostJobs);
  if (!node.Find("every") && !node.Find("rate")) {
    if (lasts) lasts->Fail("`for` needs `every` or `rate`");
    return workload.count;
  }
  const Node pace = node.RequireOneOf({"every", "rate"});
  if (!count && !lasts) pace.Fail(fmt::format("`{}` needs `count` or `for`", pace.key()));
  workload.starts_with_gap = pace.key() == "rate";
  workload.gap = workload.starts_with_gap ? Delay::Exponential(ReadRate(pace)) : pace.ToDelay();
  if (workload.gap->Mean() < 1us) pace.FailAsNot("more than 0");
  if (lasts) workload.lasts = lasts->ToDuration();
  if (!count) workload.count = std::numeric_limits<std::int64_t>::max();
  return std::min(workload.count, workload.lasts / workload.gap->Mean() + 1);
}

github::JobSpec ReadJobSpec(const Node& node) {
  github::JobSpec job{.repository = node.TextOr("repository")};
  for (const Node& label : node.Require("runsOn").OneOrMore()) job.runs_on.push_back(label.ToText());
  const Strings parts = Split(job.repository, '/');
  if (!parts.empty() && (parts.size() != 2 || parts[0].empty() || parts[1].empty())) {
    node.Require("repository").FailAsNot("OWNER/NAME");
  }
  const std::optional<Node> result = node.Find("result");
  job.fails = result && result->ToChoice({"succeeded", "failed"}, "result") == "failed";
  return job;
}

Task<> QueueJobs(World& world, Workload workload, Random random) {
  Clock& clock = world.clock();
  const Time end = clock.Now() + workload.lasts;
  for (std::int64_t queued = 0; queued < workload.count; ++queued) {
    if (workload.gap && (queued > 0 || workload.starts_with_gap)) {
      co_await clock.Sleep(workload.gap->Sample(random));
    }
    if (clock.Now() >= end) break;
    workload.job.duration = workload.duration.Sample(random);
    world.github().Queue(workload.job);
  }
}

}  // namespace

Action ReadJobs(const Node& node, Reading& reading) {
  node.AllowOnly({"runsOn", "count", "duration", "every", "rate", "for", "repository", "result"});
  Workload workload{.job = ReadJobSpec(node)};
  if (const auto duration = node.Find("duration")) workload.duration = duration->ToDelay();
  reading.scenario.jobs += ReadArrivals(node, workload);
  if (reading.scenario.jobs > kMostJobs) {
    node.Fail(fmt::format("this makes about {} jobs, and a scenario may have {}", reading.scenario.jobs, kMostJobs));
  }
  return [workload](Stage& stage, kube::Client& /*client*/) {
    stage.RunInBackground(QueueJobs(stage.world(), workload, stage.world().ForkRandom()));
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
    if (cancelled == 0) throw ScenarioFailure({.message = "every job that matches has already ended"});
    return Status();
  };
}

}  // namespace arcsim::sim
