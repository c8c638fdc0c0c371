#include "sim/history/timeline_recorder.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/resource.h"
#include "sim/history/event_fields.h"
#include "sim/history/redact.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

using reports::Track;

constexpr std::size_t kMaxMarks = 20'000;

template <class Id>
Track& TrackOf(const Id& id, std::map<Id, std::size_t>& places, std::vector<Track>& tracks) {
  const auto [place, is_new] = places.try_emplace(id, tracks.size());
  return is_new ? tracks.emplace_back() : tracks[place->second];
}

// The last state of a track that ends is not entered, unless it is the only one.
void Advance(Track& track, Time now, std::string_view state, bool ends) {
  if (track.phases.empty() || (!ends && track.phases.back().state != state)) {
    track.phases.push_back({now, std::string(state)});
  }
  if (ends && !track.ended) track.ended = now;
}

void AddMark(reports::Marks& marks, Time now, std::string text) {
  if (marks.kept.size() < kMaxMarks) {
    marks.kept.push_back({now, RedactText(std::move(text))});
  } else {
    ++marks.left_out;
  }
}

std::string PodState(const kube::Object& pod) {
  const std::string& phase = Text(pod.status(), "phase");
  if (phase == "Succeeded" || phase == "Failed") return Lower(phase);
  if (pod.IsBeingDeleted()) return "terminating";
  if (phase == "Running") return "running";
  return Text(pod.spec(), "nodeName").empty() ? "unscheduled" : "starting";
}

// What `kubectl get` would give as the reason for the pod's state, if anything.
std::string PodReason(const kube::Object& pod) {
  if (Has(pod.status(), "reason")) return Text(pod.status(), "reason");
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Json& container : Items(pod.status(), list)) {
      const Json& state = At(container, "state");
      if (Has(state, "waiting")) return Text(state, "waiting", "reason");
      if (const std::int64_t code = Int(state, "terminated", "exitCode"); code != 0) {
        return fmt::format("{} exited with {}", Text(container, "name"), code);
      }
    }
  }
  return Text(FindItem(At(pod.status(), "conditions"), "type", "PodScheduled"), "message");
}

}  // namespace

TimelineRecorder::TimelineRecorder(Trace& trace, HistoryLimits limits)
    : objects_(timeline_, limits),
      subscription_(trace.Subscribe([this](Time now, const event::Any& happened) {
        std::visit([&](const auto& typed) { Note(now, typed); }, happened);
      })) {}

reports::Timeline TimelineRecorder::Finish(Time now) {
  subscription_.reset();
  objects_.Finish();
  timeline_.began = timeline_.steps.empty() ? now : timeline_.steps.front().phases.front().from;
  timeline_.ended = now;
  return std::move(timeline_);
}

void TimelineRecorder::Note(Time now, const event::Job& job) {
  Track& track = TrackOf(job.id, jobs_, timeline_.jobs);
  track.name = fmt::format("job {}", job.id);
  track.group = Join(job.runs_on, ", ");
  track.runner = job.runner;
  track.remark = job.cause.empty() ? job.result : fmt::format("{}: {}", job.result, job.cause);
  Advance(track, now, kJobStates.at(static_cast<std::size_t>(job.state)),
          job.state == event::JobState::kCompleted);
}

void TimelineRecorder::Note(Time now, const event::Runner& runner) {
  Track& track = TrackOf(runner.id, runners_, timeline_.runners);
  track.name = runner.name;
  track.group = runner.scale_set;
  Advance(track, now, runner.busy ? "busy" : runner.online ? "idle" : "offline", runner.removed);
}

void TimelineRecorder::Note(Time now, const event::ObjectChanged& change) {
  objects_.Note(now, change);
  const kube::Object object = Latest(change);
  if (object.kind() != kube::kPods.kind) return;
  Track& track = TrackOf(object.uid(), pods_by_uid_, timeline_.pods);
  track.name = object.name();
  track.group = object.ns();
  track.remark = RedactText(PodReason(object));
  Advance(track, now, PodState(object), change.after == nullptr);
}

void TimelineRecorder::Note(Time now, const event::LogLine& line) {
  if (line.level != LogLevel::kError) return;
  AddMark(timeline_.errors, now, fmt::format("{}: {}", line.pod, line.message));
}

void TimelineRecorder::Note(Time now, const event::Milestone& milestone) {
  if (milestone.kind == "strike") return AddMark(timeline_.strikes, now, milestone.text);
  const std::string name = RedactText(milestone.text);
  if (milestone.kind == "step") {
    if (!timeline_.steps.empty()) timeline_.steps.back().ended = now;
    timeline_.steps.push_back({.name = name, .phases = {{now, "step"}}});
  } else if (milestone.kind == "fault") {
    timeline_.faults.push_back({.name = name, .phases = {{now, "active"}}});
  } else {
    const auto healed = std::ranges::find_if(
        timeline_.faults, [&](const Track& fault) { return !fault.ended && fault.name == name; });
    if (healed != timeline_.faults.end()) healed->ended = now;
  }
}

}  // namespace arcsim::sim
