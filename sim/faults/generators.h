#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/runtime/random.h"

// How `arcsim explore` makes up faults. They come out as a scenario would write them.
namespace arcsim::sim {

// One of ARC's API writes or GitHub calls: the `skip + 1`th of those that `filter` selects.
struct InjectionPoint {
  std::string subject;  // "requests" or "calls".
  Json filter;
  std::int64_t skip = 0;
};

// What a run without faults did, and so what a fault can be aimed at.
struct FaultTargets {
  // In the order in which they happened.
  std::vector<InjectionPoint> points;
  // How many were created.
  std::int64_t pods = 0;
  std::int64_t jobs = 0;
  Duration length{};
};

// One of the kinds that `explore --faults` takes. Both functions may give null for no fault.
struct FaultGenerator {
  // Its place in the list of kinds, from 1. The runs that a seed gives depend on that order, so a
  // new generator takes the next number.
  int position = 0;
  std::string name;
  std::function<Json(const FaultTargets& targets, Random& random)> at_random;
  // If set, every injection point gets a run with only this fault.
  std::function<Json(const InjectionPoint& point)> at_point;
};

FaultGenerator KillGenerator(int position);
FaultGenerator LoseReplyGenerator(int position);
FaultGenerator ErrorsGenerator(int position);
FaultGenerator CacheLagGenerator(int position);
// Reorders events by widening a delay. It gives {timings: ...}, which is a setting and no fault.
FaultGenerator OrderGenerator(int position);
FaultGenerator CancelGenerator(int position);
FaultGenerator DeadConnectionsGenerator(int position);
// `do: action` on a pod as it starts, during its job or at some time.
FaultGenerator PodGenerator(int position, const std::string& action);
// The same, but only as a pod starts.
FaultGenerator NewPodGenerator(int position, const std::string& action);

}  // namespace arcsim::sim
