#include "sim/commands/explore/trial.h"

namespace arcsim::explore {

Script TrialRunner::ScriptOf(const Trial& trial) const {
  Script script = baseline_.WithFaults(trial.script, trial.plan.faults);
  script.settings["seed"] = trial.plan.seed;
  return script;
}

reports::ScenarioResult TrialRunner::Play(const Trial& trial) {
  std::unique_lock lock(files_mutex_);
  const sim::Scenario scenario = ScriptOf(trial).Load(files_);
  lock.unlock();
  return play_(scenario, {}).result;
}

}  // namespace arcsim::explore
