#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "reports/results.h"
#include "sim/scenario/scenario.h"

namespace arcsim::sim {

struct SimulateOptions {
  bool keep_digest = true;
  bool keep_trace = false;
  bool keep_timeline = false;
  bool keep_finding_history = false;
  bool keep_account = false;
  // Once it is set, from any thread, the scenario stops at its next event.
  const std::atomic<bool>* interrupted = nullptr;
  // If set, it is told of everything that happens, up to the end of `after_steps`.
  std::function<void(Time, const event::Any&)> observe;
  // If set, it is given the world once the steps are over, whatever their verdict. It may let more
  // time pass, and what goes wrong meanwhile is in the result, as it would be for a step.
  std::function<void(World&, const reports::ScenarioResult&)> after_steps;
};

struct Outcome {
  reports::ScenarioResult result;
  // JSON lines, if they were asked for.
  std::string trace;
  // What PackTimeline gave, if it was asked for.
  std::string timeline;
  // What ShowRunAccount gave, if it was asked for.
  std::string account;
  // If not, the run was interrupted, and the result says only which scenario it is of.
  bool finished = true;
};

// Simulate, or something that plays a scenario as it does but with real programs.
using Player = std::function<Outcome(const Scenario&, const SimulateOptions&)>;

// How many callbacks one instant of the scenario may take before it counts as spinning.
std::uint64_t SpinLimit(const Scenario& scenario);

// Plays a scenario in virtual time. Even a fault of arcsim's own is in the result.
Outcome Simulate(const Scenario& scenario, const SimulateOptions& options = {});

// The same on any new clock. Every command that judges a scenario plays it through here.
Outcome SimulateOn(Clock& clock, const Scenario& scenario, const SimulateOptions& options);

}  // namespace arcsim::sim
