#include "sim/history/latency.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

// Whether an EphemeralRunner counts against maxRunners.
bool CountsTowardsMax(const SharedJson& json) {
  if (json == nullptr) return false;
  const scaleset::Runner runner{kube::Object(json)};
  return !runner.IsBeingDeleted() && runner.phase() != names::kSucceeded;
}

}  // namespace

std::size_t PercentileRank(int percent, std::size_t count) {
  return (count * percent + 99) / 100 - 1;
}

void LatencyMeter::Intervals::Set(Time now, bool holds) {
  const bool held = !intervals_.empty() && intervals_.back().to == Time::max();
  if (holds && !held) intervals_.push_back({now, Time::max(), Until(now)});
  if (!holds && held) intervals_.back().to = now;
}

Duration LatencyMeter::Intervals::Until(Time time) const {
  const auto later = std::ranges::upper_bound(intervals_, time, {}, &Interval::from);
  if (later == intervals_.begin()) return {};
  const Interval& interval = *std::prev(later);
  return interval.total_before + (std::min(time, interval.to) - interval.from);
}

void LatencyMeter::ScaleSet::NoteCounts(Time now) {
  full_of_jobs.Set(now, max_runners && jobs >= *max_runners);
  full_of_runners.Set(now, max_runners && runners >= *max_runners);
}

LatencyMeter::LatencyMeter(Trace& trace)
    : subscription_(trace.Subscribe(std::bind_front(&LatencyMeter::Take, this))) {}

void LatencyMeter::Take(Time now, const event::Any& happened) {
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    Note(now, *change);
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    Note(now, *job);
  } else if (const auto* scale_set = std::get_if<event::ScaleSet>(&happened)) {
    scale_sets_[scale_set->name].listening.Set(now, scale_set->session && !scale_set->removed);
  } else if (const auto* container = std::get_if<event::Container>(&happened)) {
    if (container->container != names::kRunnerContainer || container->exit_code) return;
    if (RunnerStartup* steps = StartupOf(container->pod)) {
      steps->container_started = now;
      steps->online.reset();
    }
  } else if (const auto* runner = std::get_if<event::Runner>(&happened)) {
    RunnerStartup* steps = StartupOf(runner->name);
    if (steps != nullptr && runner->online && !steps->online) steps->online = now;
  }
}

void LatencyMeter::Note(Time now, const event::Job& job) {
  const bool holds_slot =
      job.state == event::JobState::kAssigned || job.state == event::JobState::kRunning;
  if (holds_slot && !job.scale_set.empty() && !assignments_.contains(job.id)) {
    ScaleSet& scale_set = scale_sets_[job.scale_set];
    assignments_[job.id] = {&scale_set};
    scale_set.awaiting_scale_up.insert(job.id);
    ++scale_set.jobs;
    scale_set.NoteCounts(now);
  }
  if (job.state == event::JobState::kRunning) AddWait(Split(job));

  const auto assignment = assignments_.find(job.id);
  if (assignment == assignments_.end() || job.state == event::JobState::kAssigned) return;
  ScaleSet& scale_set = *assignment->second.scale_set;
  scale_set.awaiting_scale_up.erase(job.id);
  if (holds_slot) return;
  assignments_.erase(assignment);
  --scale_set.jobs;
  scale_set.NoteCounts(now);
}

void LatencyMeter::Note(Time now, const event::ObjectChanged& change) {
  if (change.resource == kube::kPods.plural) {
    NotePod(now, change);
  } else if (names::IsRunnerResource(change.resource)) {
    NoteRunner(now, change);
  } else if (change.resource == names::kRunnerSets.plural) {
    NoteRunnerSet(now, change);
  } else if (change.resource == names::kScaleSets.plural) {
    NoteLimits(now, scaleset::ScaleSet(Latest(change)));
  }
}

void LatencyMeter::NoteLimits(Time now, const scaleset::ScaleSet& object) {
  ScaleSet& scale_set = scale_sets_[object.github_name()];
  scale_sets_by_object_[object.key()] = &scale_set;
  scale_set.min_runners = object.min_runners();
  scale_set.max_runners = object.max_runners();
  scale_set.NoteCounts(now);
}

// A patch may come from a message that is older than the newest jobs, so it counts only for as many
// jobs as it asks runners for.
void LatencyMeter::NoteRunnerSet(Time now, const event::ObjectChanged& change) {
  if (change.before == nullptr || change.after == nullptr) return;
  const scaleset::RunnerSet before{kube::Object(change.before)};
  const scaleset::RunnerSet after{kube::Object(change.after)};
  const std::int64_t replicas = after.replicas();
  const bool scaled = after.patch_id() != before.patch_id() || replicas != before.replicas();
  ScaleSet* scale_set = ScaleSetOf(after);
  if (scale_set == nullptr || !scaled) return;
  const std::int64_t left_out = replicas == scale_set->max_runners
                                    ? 0
                                    : scale_set->jobs - (replicas - scale_set->min_runners);
  std::set<std::int64_t>& awaiting_scale_up = scale_set->awaiting_scale_up;
  while (!awaiting_scale_up.empty() && std::ssize(awaiting_scale_up) > left_out) {
    assignments_.at(awaiting_scale_up.extract(awaiting_scale_up.begin()).value()).scaled_up = now;
  }
}

void LatencyMeter::NoteRunner(Time now, const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  if (change.before == nullptr) startups_[kube::SharedName(object)] = {.created = now};
  if (change.after == nullptr) startups_.erase(kube::SharedName(object));
  const bool counts = CountsTowardsMax(change.after);
  if (counts == CountsTowardsMax(change.before)) return;
  if (ScaleSet* scale_set = ScaleSetOf(object)) {
    scale_set->runners += counts ? 1 : -1;
    scale_set->NoteCounts(now);
  }
}

void LatencyMeter::NotePod(Time now, const event::ObjectChanged& change) {
  const bool was_placed = change.before != nullptr && Has(*change.before, "spec", "nodeName");
  if (was_placed || change.after == nullptr) return;
  RunnerStartup* steps = StartupOf(Text(*change.after, "metadata", "name"));
  if (steps == nullptr) return;
  if (change.before == nullptr) steps->pod_created = now;
  steps->scheduled = now;
}

LatencyMeter::ScaleSet* LatencyMeter::ScaleSetOf(const kube::Object& part) {
  const auto found = scale_sets_by_object_.find({part.ns(), part.label(names::kScaleSetNameLabel)});
  return found != scale_sets_by_object_.end() ? found->second : nullptr;
}

LatencyMeter::RunnerStartup* LatencyMeter::StartupOf(const std::string& runner) {
  const auto found = startups_.find(runner);
  return found != startups_.end() ? &found->second : nullptr;
}

void LatencyMeter::AddWait(const JobWait& wait) {
  last_wait_ = wait;
  waits_.push_back(wait.total);
  for (std::size_t stage = 0; stage < stage_seconds_.size(); ++stage) {
    stage_seconds_.at(stage) += ToSeconds(wait.stages.at(stage));
  }
}

JobWait LatencyMeter::Split(const event::Job& job) {
  const Time started = *job.started;
  JobWait wait{.queued = job.queued, .total = started - job.queued};
  auto& [at_max, assignment, listener, runner_set, pod_creation, scheduling, startup, connecting] =
      wait.stages;
  const RunnerStartup* found = StartupOf(job.runner);
  const RunnerStartup steps = found != nullptr ? *found : RunnerStartup{};

  Time reached = job.queued;
  // Adds the time up to `end` to `stage`, except the part in `full`, which goes to at_max.
  const auto spend = [&](Duration& stage, Time end, const Intervals& full = {}) {
    end = std::clamp(end, reached, started);
    const Duration held_back = full.Between(reached, end);
    at_max += held_back;
    stage += end - std::exchange(reached, end) - held_back;
  };
  // A legacy runner's job has no scale set, and stays queued until the runner is there.
  if (const auto held = assignments_.find(job.id); held != assignments_.end()) {
    const ScaleSet& scale_set = *held->second.scale_set;
    spend(assignment, job.assigned.value_or(started), scale_set.full_of_jobs);
    const Duration not_listening =
        reached - job.queued - scale_set.listening.Between(job.queued, reached);
    listener = std::min(not_listening, assignment);
    assignment -= listener;
    spend(listener, std::min(held->second.scaled_up, steps.created), scale_set.full_of_runners);
    spend(runner_set, steps.created, scale_set.full_of_runners);
  }
  spend(runner_set, steps.created);
  spend(pod_creation, steps.pod_created);
  spend(scheduling, steps.scheduled);
  spend(startup, steps.container_started);
  spend(connecting, steps.online.value_or(started));
  spend(assignment, started);
  return wait;
}

reports::Latency LatencyMeter::Summary() const {
  reports::Latency latency{.count = waits_.size()};
  if (waits_.empty()) return latency;
  std::vector<Duration> sorted = waits_;
  std::ranges::sort(sorted);
  latency.p50 = sorted[PercentileRank(50, sorted.size())];
  latency.p95 = sorted[PercentileRank(95, sorted.size())];
  latency.p99 = sorted[PercentileRank(99, sorted.size())];
  latency.max = sorted.back();
  std::ranges::transform(stage_seconds_, latency.stage_means.begin(), [&](double sum) {
    return FromSeconds(sum / static_cast<double>(sorted.size()));
  });
  return latency;
}

}  // namespace arcsim::sim
