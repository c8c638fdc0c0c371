#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/scenario/simulate.h"

namespace arcsim::diff {

using Counts = std::map<std::string, std::int64_t>;

// What is compared of one playing of a scenario.
struct RunSummary {
  reports::ScenarioResult result;
  // Normalized, by kind and normalized name, which several may share. With them are the scale sets
  // and runners that GitHub holds.
  std::map<std::string, std::vector<Json>> objects;
  // The names of those that were still being changed, made or removed when it was taken.
  std::set<std::string> restless;
  // The names of those that no program in a pod ever wrote, such as most of a chart's.
  std::set<std::string> untouched_by_arc;
  // What programs in pods did, by kind, such as "patch ephemeralrunners/status".
  Counts writes;
  Counts calls;
};

// Plays the scenario, and then lets the world come to rest before it takes the objects: when the
// last expectation holds, two controllers are seldom at the same point of what follows from it.
RunSummary PlayAndSummarize(const sim::Player& play, const sim::Scenario& scenario);

}  // namespace arcsim::diff
