#pragma once

#include <mutex>

#include "sim/commands/explore/baseline.h"
#include "sim/commands/explore/planner.h"

namespace arcsim::explore {

// A script with faults.
struct Trial {
  Script script;
  Plan plan;
};

// Plays trials, from any thread.
class TrialRunner {
 public:
  TrialRunner(const Baseline& baseline, sim::FileCache& files, sim::Player play)
      : baseline_(baseline), play_(std::move(play)), files_(files) {}

  // The ordinary scenario that a trial stands for.
  Script ScriptOf(const Trial& trial) const;
  reports::ScenarioResult Play(const Trial& trial);

 private:
  const Baseline& baseline_;
  sim::Player play_;
  std::mutex files_mutex_;
  sim::FileCache& files_;
};

}  // namespace arcsim::explore
