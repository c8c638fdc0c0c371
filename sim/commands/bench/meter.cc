#include "sim/commands/bench/meter.h"

#include <algorithm>
#include <limits>

#include "controller/names/programs.h"
#include "core/base/text.h"

namespace arcsim::sim {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

double Ratio(double amount, double per) { return per > 0 ? amount / per : reports::kNotKnown; }

double WaitOf(const event::Job& job) {
  return job.started ? ToSeconds(*job.started - job.queued) : kNever;
}

double PercentileOf(const std::vector<double>& sorted, int percent) {
  if (sorted.empty()) return reports::kNotKnown;
  return sorted[percent > 0 ? PercentileRank(percent, sorted.size()) : 0];
}

// An eviction, a drain and a reclaim all stop the runner, or take it away without notice.
bool WasLost(const event::Job& job) {
  return IsOneOf(job.cause, {github::kCauseRunnerStopped, github::kCauseRunnerLost});
}

// The shortest round step that cuts a run into no more steps than a plot can show.
Duration StepFor(Duration run) {
  constexpr int kMostSteps = 60;
  for (const Duration step :
       std::initializer_list<Duration>{10s, 30s, 1min, 2min, 5min, 10min, 30min, 1h, 3h, 6h, 24h}) {
    if (run <= step * kMostSteps) return step;
  }
  return 7 * 24h;
}

}  // namespace

BenchMeter::BenchMeter(World& world, Duration warm_up)
    : clock_(world.clock()),
      state_(world.state()),
      warm_up_(warm_up),
      latency_(world.trace()),
      nodes_(world.options().cluster.nodes),
      subscription_(world.trace().Subscribe(std::bind_front(&BenchMeter::OnEvent, this))) {
  for (const auto& [key, node] : state_.objects("Node")) nodes_.Count(clock_.Now(), node, 1);
}

void BenchMeter::OnEvent(Time now, const event::Any& happened) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
    if (now >= window_start_ && arc_pods_.contains(request->pod)) ++api_requests_;
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource != "nodes" || !change->group.empty()) return;
    if (change->before == nullptr) nodes_.Count(now, Latest(*change), 1);
    if (change->after == nullptr) nodes_.Count(now, Latest(*change), -1);
  } else if (std::holds_alternative<event::GitHubCall>(happened)) {
    if (now >= window_start_) ++github_calls_;
  } else if (const auto* runner = std::get_if<event::Runner>(&happened)) {
    OnRunner(now, *runner);
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    if (window_start_ == Time::max()) window_start_ = now + warm_up_;
    // The latency meter subscribed first, so it has just added this job's wait.
    if (job->state == event::JobState::kRunning) wait_of_job_[job->id] = latency_.last_wait();
  } else if (const auto* container = std::get_if<event::Container>(&happened)) {
    OnContainer(*container);
  }
}

void BenchMeter::OnRunner(Time now, const event::Runner& runner) {
  const auto count = [&](std::set<std::int64_t>& ids, Gauge RunnerGauges::* gauge, bool is_one) {
    const std::int64_t before = std::ssize(ids);
    ids.erase(runner.id);
    if (is_one) ids.insert(runner.id);
    (all_runners_.*gauge).Add(now, std::ssize(ids) - before);
    (runners_by_scale_set_[runner.scale_set].*gauge).Add(now, std::ssize(ids) - before);
  };
  const bool online = runner.online && !runner.removed;
  count(online_runners_, &RunnerGauges::online, online);
  count(idle_runners_, &RunnerGauges::idle, online && !runner.busy);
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

// A job that was never assigned still counts against the scale set that it was for.
std::string BenchMeter::ScaleSetOf(const event::Job& job) const {
  if (!job.scale_set.empty()) return job.scale_set;
  for (const auto& [id, scale_set] : state_.scale_sets()) {
    const auto offers = [&labels = scale_set.labels](const std::string& label) {
      return std::ranges::any_of(labels, std::bind_front(EqualIgnoringCase, label));
    };
    if (!job.started && std::ranges::all_of(job.runs_on, offers)) return scale_set.name;
  }
  return Join(job.runs_on, "+");
}

reports::OverTime BenchMeter::OverTimeOf(const Jobs& jobs, const Gauge& runners) const {
  const Time end = clock_.Now();
  if (end <= window_start_) return {};
  reports::OverTime series{.step = StepFor(end - window_start_)};
  auto job = jobs.begin();
  for (Time from = window_start_; from < end; from += series.step) {
    const Time to = std::min(end, from + series.step);
    std::vector<double> waits;
    for (; job != jobs.end() && (*job)->queued < to; ++job) waits.push_back(WaitOf(**job));
    std::ranges::sort(waits);
    series.p95.push_back(PercentileOf(waits, 95));
    series.runners.push_back(runners.Hours(from, to) * ToSeconds(1h) / ToSeconds(to - from));
  }
  return series;
}

reports::Figures BenchMeter::FiguresOf(const Jobs& jobs, const RunnerGauges& runners,
                                       const ReplayedJobs& replayed) const {
  const Time end = clock_.Now();
  reports::Figures figures{.jobs = static_cast<double>(jobs.size()),
                           .idle_runner_hours = runners.idle.Hours(window_start_, end),
                           .over_time = OverTimeOf(jobs, runners.online)};
  std::vector<double> waits;
  WaitComparison comparison;
  Time last_start;
  for (const event::Job* job : jobs) {
    waits.push_back(WaitOf(*job));
    comparison.Add(replayed, *job, end);
    last_start = std::max(last_start, job->started.value_or(end));
    figures.jobs_lost += WasLost(*job) ? 1 : 0;
    figures.never_started += job->started ? 0 : 1;
    if (!job->started) continue;
    const JobWait& wait = wait_of_job_.at(job->id);
    for (std::size_t stage = 0; stage < wait.stages.size(); ++stage)
      figures.stage_means.at(stage) += ToSeconds(wait.stages.at(stage));
  }
  const double started = figures.jobs - figures.never_started;
  for (double& mean : figures.stage_means) mean = Ratio(mean, started);
  figures.jobs_per_second =
      Ratio(started, jobs.empty() ? 0 : ToSeconds(last_start - jobs.front()->queued));
  figures.recorded_waits = comparison.Summary();

  std::ranges::sort(waits);
  for (int percent = 0; percent <= 100; ++percent)
    figures.percentiles.at(percent) = PercentileOf(waits, percent);
  figures.p50 = figures.percentiles[50];
  figures.p95 = figures.percentiles[95];
  figures.p99 = figures.percentiles[99];
  figures.max = figures.percentiles[100];
  return figures;
}

reports::BenchRun BenchMeter::Read(const ReplayedJobs& replayed) const {
  Jobs all;
  std::map<std::string, Jobs> by_scale_set;
  for (const auto& [id, scale_set] : state_.scale_sets()) by_scale_set[scale_set.name];
  std::deque<event::Job> measured;
  for (const event::Job& queued : state_.jobs().All()) {
    if (queued.queued < window_start_) continue;
    const event::Job& job = measured.emplace_back(queued);
    all.push_back(&job);
    by_scale_set[ScaleSetOf(job)].push_back(&job);
  }
  reports::BenchRun run{.figures = FiguresOf(all, all_runners_, replayed)};
  run.figures.api_requests_per_job = Ratio(static_cast<double>(api_requests_), run.figures.jobs);
  run.figures.github_calls_per_job = Ratio(static_cast<double>(github_calls_), run.figures.jobs);
  nodes_.Read(window_start_, clock_.Now(), run);
  for (const auto& [name, jobs] : by_scale_set) {
    const auto runners = runners_by_scale_set_.find(name);
    if (runners != runners_by_scale_set_.end()) {
      run.scale_sets[name] = FiguresOf(jobs, runners->second, replayed);
      continue;
    }
    reports::Figures& figures = run.scale_sets[name] = FiguresOf(jobs, {}, replayed);
    // Jobs that started with no scale set's runner had legacy ones, which are counted only pooled.
    if (figures.never_started < figures.jobs) {
      figures.idle_runner_hours = reports::kNotKnown;
      std::ranges::fill(figures.over_time.runners, reports::kNotKnown);
    }
  }
  return run;
}

}  // namespace arcsim::sim
