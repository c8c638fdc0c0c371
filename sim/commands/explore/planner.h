#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/runtime/random.h"
#include "sim/commands/explore/baseline.h"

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
  Planner(const Baseline& baseline, Strings kinds, std::uint64_t seed);

  Plan PlanOf(std::size_t run) const;
  std::size_t systematic_runs() const { return systematic_.size(); }

 private:
  bool Allows(const std::string& kind) const;
  Json RandomFault(const std::string& kind, Random& random) const;

  const Baseline& baseline_;
  Strings kinds_;
  std::uint64_t seed_;
  Json::array_t systematic_;
};

}  // namespace arcsim::explore
