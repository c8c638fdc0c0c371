#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "sim/dump/cluster_dump.h"

namespace arcsim::calibrate {

// A pull that is shorter only asked the registry whether the image had changed.
inline constexpr Duration kShortestDownload = 3s;

// What a dump shows of one runner pod's start. Events outlive their pod by an hour, so they show
// many more pods than the dump lists. Times are cut to whole seconds, as most of them come.
struct PodStart {
  std::string node;
  std::optional<Time> created;
  std::optional<Time> found_unschedulable;
  // When an autoscaler said that it would add a node for it.
  std::optional<Time> triggered_scale_up;
  std::optional<Time> scheduled;
  // Both are of the container `runner`.
  std::optional<Time> started;
  std::optional<Time> finished;
  // By image. One that was already there took no time.
  std::map<std::string, Duration> pulls;
  // The time that its containers waited for their images, one after another.
  Duration pulling{};
  std::set<std::string> init_containers;
  bool has_claims = false;
  // Whether its Events go back to its being scheduled.
  bool has_events = false;
};

// When an Event first happened, in whole seconds.
std::optional<Time> TimeOfEvent(const kube::Object& event);

// Leaves out pods that failed to start or were made again, whose times are not of one start.
std::map<kube::Key, PodStart> ReadPodStarts(const dump::ClusterDump& dump);

}  // namespace arcsim::calibrate
