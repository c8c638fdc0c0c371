#include "sim/history/latency.h"

#include <algorithm>

#include "sim/history/state.h"

namespace arcsim::sim {

std::size_t PercentileRank(int percent, std::size_t count) {
  return (count * percent + 99) / 100 - 1;
}

void LatencyMeter::Saturation::SetLimit(Time now, std::optional<std::int64_t> limit) {
  limit_ = limit;
  AddJobs(now, 0);
}

void LatencyMeter::Saturation::AddJobs(Time now, int jobs) {
  jobs_ += jobs;
  const bool full = limit_ && jobs_ >= *limit_;
  const bool was_full = !spells_.empty() && spells_.back().to == Time::max();
  if (full && !was_full) spells_.push_back({now, Time::max(), TotalUntil(now)});
  if (!full && was_full) spells_.back().to = now;
}

Duration LatencyMeter::Saturation::TotalUntil(Time time) const {
  const auto later = std::ranges::upper_bound(spells_, time, {}, &Spell::from);
  if (later == spells_.begin()) return {};
  const Spell& spell = *std::prev(later);
  return spell.total_before + (std::min(time, spell.to) - spell.from);
}

LatencyMeter::LatencyMeter(Trace& trace)
    : subscription_(trace.Subscribe(std::bind_front(&LatencyMeter::Take, this))) {}

void LatencyMeter::Take(Time now, const event::Any& happened) {
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    Note(now, *change);
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    Note(now, *job);
  } else if (const auto* container = std::get_if<event::Container>(&happened)) {
    const auto making = makings_.find(container->pod);
    if (making != makings_.end() && container->container == "runner" && !container->exit_code) {
      making->second.container_started = now;
    }
  }
}

void LatencyMeter::Note(Time now, const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  if (change.resource == "autoscalingrunnersets") {
    const std::string& name = Text(object.spec(), "runnerScaleSetName");
    const Json& most = At(object.spec(), "maxRunners");
    saturations_[name.empty() ? object.name() : name].SetLimit(
        now, most.is_null() ? std::nullopt : std::optional(AsInt(most)));
  } else if (change.resource == "ephemeralrunnersets") {
    const bool scaled = change.before == nullptr || Int(object.spec(), "patchID") !=
                                                        Int(*change.before, "spec", "patchID");
    if (scaled) last_scaled_[object.key()] = now;
  } else if (change.resource == "ephemeralrunners" || change.resource == "runners") {
    if (change.after == nullptr) makings_.erase(object.name());
    if (change.before != nullptr) return;
    const Time asked_for = last_scaled_[{object.ns(), Text(object.controller(), "name")}];
    makings_[object.name()] = {.asked_for = asked_for, .created = now};
  } else if (change.resource == "pods") {
    const auto making = makings_.find(object.name());
    if (making == makings_.end()) return;
    if (change.before == nullptr) making->second.pod_created = now;
    const bool unplaced = change.before == nullptr || !Has(*change.before, "spec", "nodeName");
    if (unplaced) making->second.scheduled = now;
  }
}

void LatencyMeter::Note(Time now, const event::Job& job) {
  const bool holds_place =
      job.state == event::JobState::kAssigned || job.state == event::JobState::kRunning;
  if (holds_place && scale_set_of_job_.emplace(job.id, job.scale_set).second) {
    saturations_[job.scale_set].AddJobs(now, 1);
  } else if (!holds_place) {
    if (auto held = scale_set_of_job_.extract(job.id)) saturations_[held.mapped()].AddJobs(now, -1);
  }
  if (job.state == event::JobState::kRunning) Measure(job);
}

void LatencyMeter::Measure(const event::Job& job) {
  const Time started = *job.started;
  const Time assigned = job.assigned.value_or(job.queued);
  const Saturation& saturation = saturations_[job.scale_set];
  const Duration at_max = saturation.TotalUntil(assigned) - saturation.TotalUntil(job.queued);
  const auto found = makings_.find(job.runner);
  const Making making = found != makings_.end() ? found->second : Making{};
  // In the order of reports::kLatencyStages.
  const std::array ends = {job.queued + at_max, assigned,         making.asked_for,
                           making.created,      making.pod_created, making.scheduled,
                           making.container_started, started};
  Time reached = job.queued;
  for (std::size_t stage = 0; stage < ends.size(); ++stage) {
    const Time end = std::clamp(ends.at(stage), reached, started);
    stage_seconds_.at(stage) += ToSeconds(end - std::exchange(reached, end));
  }
  waits_.push_back(started - job.queued);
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
  for (std::size_t stage = 0; stage < stage_seconds_.size(); ++stage) {
    latency.stage_means.at(stage) =
        FromSeconds(stage_seconds_.at(stage) / static_cast<double>(sorted.size()));
  }
  return latency;
}

}  // namespace arcsim::sim
