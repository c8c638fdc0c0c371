#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/results.h"
#include "sim/commands/explore/script.h"
#include "sim/faults/generators.h"
#include "sim/scenario/simulate.h"

namespace arcsim::explore {

// What a script does with no added fault, and the checks that hold other runs to that.
class Baseline {
 public:
  // Plays the script as it is written and then, if that passed, lets it settle.
  Baseline(const Script& script, sim::FileCache& files, const sim::Player& play);

  // Of the script as it is written. Nothing else here means anything unless it passed.
  const reports::ScenarioResult& result() const { return result_; }
  // Up to the end of the script's own steps.
  const sim::FaultTargets& targets() const { return targets_; }

  // `script` with these faults before it, its own expectations made into waits, and an ending that
  // heals, settles and checks. The checks are the steps whose names start with kCheck.
  Script WithFaults(Script script, const Json::array_t& faults) const;
  static constexpr std::string_view kCheck = "In the end, ";

 private:
  void RecordTarget(const event::Any& happened);
  void ChooseChecks(const sim::State& state, const std::vector<reports::Finding>& findings);

  reports::ScenarioResult result_;
  sim::FaultTargets targets_;
  // How many injection points have had each filter.
  std::map<std::string, std::int64_t> occurrences_;
  Json::array_t finding_checks_;
  Json::array_t end_state_checks_;
};

}  // namespace arcsim::explore
