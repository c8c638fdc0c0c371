#include "sim/commands/bench/meter.h"

#include <algorithm>
#include <limits>

#include "controller/names/programs.h"

namespace arcsim::sim {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

double Ratio(double amount, double per) { return per > 0 ? amount / per : kUnknown; }

}  // namespace

BenchMeter::BenchMeter(Time now, Trace& trace, const State& state, Duration warm_up)
    : state_(state),
      began_(now),
      warm_up_(warm_up),
      latency_(trace),
      nodes_{.count = std::ssize(state.objects("Node"))},
      subscription_(trace.Subscribe(std::bind_front(&BenchMeter::OnEvent, this))) {}

void BenchMeter::OnEvent(Time now, const event::Any& happened) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
    if (now >= window_start_ && arc_pods_.contains(request->pod)) ++api_requests_;
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource != "nodes" || !change->group.empty()) return;
    if (change->before == nullptr) SetCount(nodes_, now, nodes_.count + 1);
    if (change->after == nullptr) SetCount(nodes_, now, nodes_.count - 1);
  } else if (std::holds_alternative<event::GitHubCall>(happened)) {
    if (now >= window_start_) ++github_calls_;
  } else if (const auto* runner = std::get_if<event::Runner>(&happened)) {
    idle_runners_.erase(runner->id);
    if (runner->online && !runner->busy && !runner->removed) idle_runners_.insert(runner->id);
    SetCount(idle_, now, std::ssize(idle_runners_));
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    OnJob(now, *job);
  } else if (const auto* container = std::get_if<event::Container>(&happened)) {
    OnContainer(*container);
  }
}

void BenchMeter::OnJob(Time now, const event::Job& job) {
  if (job.id <= last_job_) return;
  if (std::exchange(last_job_, job.id) == 0) window_start_ = now + warm_up_;
  if (now < window_start_) return;
  ++jobs_;
  if (!first_queued_) first_queued_ = now;
}

// Add-ons make requests from pods too, so ARC's pods are recognised by what they run.
void BenchMeter::OnContainer(const event::Container& container) {
  if (container.exit_code) return;
  const kube::Object* pod = state_.Find("Pod", {container.ns, container.pod});
  if (pod == nullptr) return;
  const Json& spec = FindItem(At(pod->spec(), "containers"), "name", container.container);
  const Strings command = ToStrings(At(spec, "command"));
  if (names::IdentifyProgram(container.image, command, ToStrings(At(spec, "args"))))
    arc_pods_.insert(container.pod);
}

void BenchMeter::SetCount(Usage& usage, Time now, std::int64_t count) const {
  if (now > window_start_) {
    usage.hours += static_cast<double>(usage.count) *
                   ToSeconds(now - std::max(usage.since, window_start_)) / ToSeconds(1h);
  }
  usage.count = count;
  usage.since = now;
}

void BenchMeter::AddWaits(reports::Figures& figures, Time end) const {
  std::vector<double> waits;
  Time last_start;
  for (const JobWait& wait : latency_.waits()) {
    if (wait.queued < window_start_) continue;
    waits.push_back(ToSeconds(wait.total));
    last_start = wait.queued + wait.total;
    for (std::size_t stage = 0; stage < wait.stages.size(); ++stage) {
      figures.stage_means.at(stage) += ToSeconds(wait.stages.at(stage));
    }
  }
  const auto started = static_cast<double>(waits.size());
  for (double& mean : figures.stage_means) mean = Ratio(mean, started);
  figures.never_started = figures.jobs - started;
  figures.jobs_per_second = Ratio(
      started,
      ToSeconds((figures.never_started > 0 ? end : last_start) - first_queued_.value_or(end)));

  std::ranges::sort(waits);
  waits.resize(jobs_, kNever);
  for (int percent = 0; percent <= 100; ++percent) {
    figures.percentiles.at(percent) =
        waits.empty() ? kUnknown : waits[percent > 0 ? PercentileRank(percent, waits.size()) : 0];
  }
  figures.p50 = figures.percentiles[50];
  figures.p95 = figures.percentiles[95];
  figures.p99 = figures.percentiles[99];
  figures.max = figures.percentiles[100];
}

reports::Figures BenchMeter::Read(Duration elapsed) const {
  const Time end = began_ + elapsed;
  const auto hours_of = [&](Usage usage) {
    SetCount(usage, end, 0);
    return usage.hours;
  };
  const auto jobs = static_cast<double>(jobs_);
  reports::Figures figures{.jobs = jobs,
                           .idle_runner_hours = hours_of(idle_),
                           .node_hours = hours_of(nodes_),
                           .api_requests_per_job = Ratio(static_cast<double>(api_requests_), jobs),
                           .github_calls_per_job = Ratio(static_cast<double>(github_calls_), jobs)};
  AddWaits(figures, end);
  return figures;
}

}  // namespace arcsim::sim
