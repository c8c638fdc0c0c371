#include "sim/history/latency.h"

#include <algorithm>

#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

// Whether an EphemeralRunner counts against maxRunners.
bool TakesUpPlace(const SharedJson& runner) {
  return runner != nullptr && !Has(*runner, "metadata", "deletionTimestamp") &&
         Text(*runner, "status", "phase") != "Succeeded";
}

}  // namespace

std::size_t PercentileRank(int percent, std::size_t count) {
  return (count * percent + 99) / 100 - 1;
}

void LatencyMeter::Spells::Set(Time now, bool holds) {
  const bool held = !spells_.empty() && spells_.back().to == Time::max();
  if (holds && !held) spells_.push_back({now, Time::max(), Until(now)});
  if (!holds && held) spells_.back().to = now;
}

Duration LatencyMeter::Spells::Until(Time time) const {
  const auto later = std::ranges::upper_bound(spells_, time, {}, &Spell::from);
  if (later == spells_.begin()) return {};
  const Spell& spell = *std::prev(later);
  return spell.total_before + (std::min(time, spell.to) - spell.from);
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
    if (container->container != "runner" || container->exit_code) return;
    if (Making* making = MakingOf(container->pod)) {
      making->container_started = now;
      making->online.reset();
    }
  } else if (const auto* runner = std::get_if<event::Runner>(&happened)) {
    Making* making = MakingOf(runner->name);
    if (making != nullptr && runner->online && !making->online) making->online = now;
  }
}

void LatencyMeter::Note(Time now, const event::Job& job) {
  const bool holds_place =
      job.state == event::JobState::kAssigned || job.state == event::JobState::kRunning;
  if (holds_place && !job.scale_set.empty() && !assignments_.contains(job.id)) {
    ScaleSet& scale_set = scale_sets_[job.scale_set];
    assignments_[job.id] = {&scale_set};
    scale_set.unheard.insert(job.id);
    ++scale_set.jobs;
    scale_set.NoteCounts(now);
  }
  if (job.state == event::JobState::kRunning) waits_.push_back(Split(job));

  const auto assignment = assignments_.find(job.id);
  if (assignment == assignments_.end() || job.state == event::JobState::kAssigned) return;
  ScaleSet& scale_set = *assignment->second.scale_set;
  scale_set.unheard.erase(job.id);
  if (holds_place) return;
  assignments_.erase(assignment);
  --scale_set.jobs;
  scale_set.NoteCounts(now);
}

void LatencyMeter::Note(Time now, const event::ObjectChanged& change) {
  if (change.resource == "pods") {
    NotePod(now, change);
  } else if (change.resource == "ephemeralrunners" || change.resource == "runners") {
    NoteRunner(now, change);
  } else if (change.resource == "ephemeralrunnersets") {
    NoteRunnerSet(now, change);
  } else if (change.resource == "autoscalingrunnersets") {
    NoteLimits(now, Latest(change));
  }
}

void LatencyMeter::NoteLimits(Time now, const kube::Object& object) {
  const std::string& name = Text(object.spec(), "runnerScaleSetName");
  ScaleSet& scale_set = scale_sets_[name.empty() ? object.name() : name];
  scale_sets_by_object_[object.key()] = &scale_set;
  const Json& most = At(object.spec(), "maxRunners");
  scale_set.min_runners = Int(object.spec(), "minRunners");
  scale_set.max_runners = most.is_null() ? std::nullopt : std::optional(AsInt(most));
  scale_set.NoteCounts(now);
}

// A patch may come from a message that is older than the newest jobs, so it counts only for as many
// jobs as it asks runners for.
void LatencyMeter::NoteRunnerSet(Time now, const event::ObjectChanged& change) {
  if (change.before == nullptr || change.after == nullptr) return;
  const kube::Object object(change.after);
  const auto changed = [&](std::string_view field) {
    return Int(object.spec(), field) != Int(*change.before, "spec", field);
  };
  ScaleSet* scale_set = ScaleSetOf(object);
  if (scale_set == nullptr || !(changed("patchID") || changed("replicas"))) return;
  const std::int64_t replicas = Int(object.spec(), "replicas");
  const std::int64_t left_out = replicas == scale_set->max_runners
                                    ? 0
                                    : scale_set->jobs - (replicas - scale_set->min_runners);
  std::set<std::int64_t>& unheard = scale_set->unheard;
  while (!unheard.empty() && std::ssize(unheard) > left_out) {
    assignments_.at(unheard.extract(unheard.begin()).value()).heard = now;
  }
}

void LatencyMeter::NoteRunner(Time now, const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  if (change.before == nullptr) makings_[object.name()] = {.created = now};
  if (change.after == nullptr) makings_.erase(object.name());
  const bool takes_up_place = TakesUpPlace(change.after);
  if (takes_up_place == TakesUpPlace(change.before)) return;
  if (ScaleSet* scale_set = ScaleSetOf(object)) {
    scale_set->runners += takes_up_place ? 1 : -1;
    scale_set->NoteCounts(now);
  }
}

void LatencyMeter::NotePod(Time now, const event::ObjectChanged& change) {
  const bool was_placed = change.before != nullptr && Has(*change.before, "spec", "nodeName");
  if (was_placed || change.after == nullptr) return;
  Making* making = MakingOf(Text(*change.after, "metadata", "name"));
  if (making == nullptr) return;
  if (change.before == nullptr) making->pod_created = now;
  making->scheduled = now;
}

LatencyMeter::ScaleSet* LatencyMeter::ScaleSetOf(const kube::Object& part) {
  const auto found =
      scale_sets_by_object_.find({part.ns(), part.label("actions.github.com/scale-set-name")});
  return found != scale_sets_by_object_.end() ? found->second : nullptr;
}

LatencyMeter::Making* LatencyMeter::MakingOf(const std::string& runner) {
  const auto found = makings_.find(runner);
  return found != makings_.end() ? &found->second : nullptr;
}

JobWait LatencyMeter::Split(const event::Job& job) {
  const Time started = *job.started;
  JobWait wait{.queued = job.queued, .total = started - job.queued};
  auto& [at_max, assignment, listener, runner_set, pod_creation, scheduling, startup, connecting] =
      wait.stages;
  const Making* found = MakingOf(job.runner);
  const Making making = found != nullptr ? *found : Making{};

  Time reached = job.queued;
  // Moves on to `end`, and gives the time to `stage`, but for what was spent `full`.
  const auto spend = [&](Duration& stage, Time end, const Spells& full = {}) {
    end = std::clamp(end, reached, started);
    const Duration held_back = full.Between(reached, end);
    at_max += held_back;
    stage += end - std::exchange(reached, end) - held_back;
  };
  // A legacy runner's job has no scale set, and stays queued until the runner is there.
  if (const auto held = assignments_.find(job.id); held != assignments_.end()) {
    const ScaleSet& scale_set = *held->second.scale_set;
    spend(assignment, job.assigned.value_or(started), scale_set.full_of_jobs);
    const Duration deaf = reached - job.queued - scale_set.listening.Between(job.queued, reached);
    listener = std::min(deaf, assignment);
    assignment -= listener;
    spend(listener, std::min(held->second.heard, making.created), scale_set.full_of_runners);
    spend(runner_set, making.created, scale_set.full_of_runners);
  }
  spend(runner_set, making.created);
  spend(pod_creation, making.pod_created);
  spend(scheduling, making.scheduled);
  spend(startup, making.container_started);
  spend(connecting, making.online.value_or(started));
  spend(assignment, started);
  return wait;
}

reports::Latency LatencyMeter::Summary() const {
  reports::Latency latency{.count = waits_.size()};
  if (waits_.empty()) return latency;
  std::vector<Duration> sorted;
  std::array<double, reports::kLatencyStages.size()> seconds{};
  for (const JobWait& wait : waits_) {
    sorted.push_back(wait.total);
    for (std::size_t stage = 0; stage < seconds.size(); ++stage) {
      seconds.at(stage) += ToSeconds(wait.stages.at(stage));
    }
  }
  std::ranges::sort(sorted);
  latency.p50 = sorted[PercentileRank(50, sorted.size())];
  latency.p95 = sorted[PercentileRank(95, sorted.size())];
  latency.p99 = sorted[PercentileRank(99, sorted.size())];
  latency.max = sorted.back();
  std::ranges::transform(seconds, latency.stage_means.begin(), [&](double sum) {
    return FromSeconds(sum / static_cast<double>(sorted.size()));
  });
  return latency;
}

}  // namespace arcsim::sim
