#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/events.h"
#include "sim/dump/cluster_dump.h"

// Rebuilds, from what a dump has, the events that a trace of the cluster would have had. The
// checkers then read a dump as they read a simulation.
namespace arcsim::dump {

struct TimedEvent {
  Time time;
  event::Any happened;
};

// The events so far. They are put in order of time at the end, and those of one time keep the order
// in which they were added.
struct Replay {
  void Add(Time time, event::Any happened) { events.push_back({time, std::move(happened)}); }
  // A creation has no `before`, and a removal no `after`.
  void Change(Time time, SharedJson before, SharedJson after,
              const std::string& user = sim::kUnknownUser);

  const ClusterDump& dump;
  // When the dump was taken.
  Time taken;
  std::vector<TimedEvent> events;
};

// The time in a field of an object, or `otherwise`.
inline Time TimeIn(const Json& field, Time otherwise) {
  return ParseTime(AsText(field)).value_or(otherwise);
}

// objects.cc. Each object's creation and the start of its deletion, and the warnings about it.
void ReplayObjects(Replay& replay);
void ReplayWarnings(Replay& replay);
// An object that is not in the dump, of which little more than its name is known.
SharedJson Placeholder(const kube::Resource& resource, const kube::Key& key, Json metadata = {});

// pods.cc. The pods that had the same name before, and the starts and exits of present containers.
void ReplayEarlierPods(Replay& replay);
void ReplayRunnersWithoutCommand(Replay& replay);
void ReplayContainers(Replay& replay);

// runners.cc. What GitHub is taken to have seen of runners and listeners.
void ReplayRunners(Replay& replay);
void ReplayPolls(Replay& replay);

// scale_sets.cc. The scale sets that a controller has deleted for their version.
void ReplayRefusedScaleSets(Replay& replay);
// The controller that would delete what has this object's version label, if there is one.
std::optional<kube::Object> ControllerRefusing(const ClusterDump& dump, const kube::Object& object);

// logs.cc. The errors logged, and the refused requests that they quote.
void ReplayLogs(Replay& replay);

}  // namespace arcsim::dump
