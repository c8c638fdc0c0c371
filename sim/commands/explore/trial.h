#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "sim/commands/explore/planner.h"

namespace arcsim::explore {

// How a run failed.
struct Symptom {
  // The claim that did not hold, and what arcsim found to be behind that.
  std::string claim;
  std::string explanation;
  // The same without names and numbers, so that failures with one cause are equal in it.
  std::string cause;
};

// A script with faults.
struct Trial {
  Script script;
  Plan plan;
};

// Plays trials, from any thread.
class Lab {
 public:
  Lab(const Baseline& baseline, sim::FileCache& files) : baseline_(baseline), files_(files) {}

  // The ordinary scenario that a trial stands for.
  Script ScriptOf(const Trial& trial) const;
  reports::ScenarioResult Play(const Trial& trial);

  // The fewest faults and jobs that it finds to fail with the same cause.
  Trial Shrink(Trial trial, const std::string& cause);

 private:
  bool FailsWith(const Trial& trial, const std::string& cause);
  bool DropFaults(Trial& trial, const std::string& cause);
  bool DropJobs(Trial& trial, const std::string& cause);

  const Baseline& baseline_;
  std::mutex loading_;
  sim::FileCache& files_;
};

// Nothing if it passed, or if a fault only kept one of the script's own steps from being done.
std::optional<Symptom> SymptomOf(const reports::ScenarioResult& result);

}  // namespace arcsim::explore
