#pragma once

#include <cstdint>
#include <vector>

#include "sim/faults/generators.h"

namespace arcsim::explore {

// The names that --faults takes.
const Strings& FaultKinds();

// The faults of one run, as scenarios write them, and its seed. {timings: ...} stands for a change
// of the order of events.
struct Plan {
  Json::array_t faults;
  std::uint64_t seed = 0;
};

// Decides each run from its number alone, so that a search is the same on any number of threads.
// Systematic and random runs take turns until the systematic ones are used up.
class Planner {
 public:
  // `kinds` are one or more of FaultKinds().
  Planner(sim::FaultTargets targets, const Strings& kinds, std::uint64_t seed);

  Plan PlanOf(std::size_t run) const;
  std::size_t systematic_runs() const { return systematic_.size(); }

 private:
  sim::FaultTargets targets_;
  std::vector<sim::FaultGenerator> generators_;
  std::uint64_t seed_;
  Json::array_t systematic_;
};

}  // namespace arcsim::explore
