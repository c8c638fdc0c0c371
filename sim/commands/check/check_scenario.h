#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/commands/check/plan.h"
#include "sim/commands/check/rbac_use.h"
#include "sim/commands/check/upgrade_meter.h"
#include "sim/scenario/step_context.h"

namespace arcsim::check {

// The scenario that `check` plays, which is made of the ordinary steps that plan.h gives. A later
// step can remove what was wrong in an earlier one, so findings are collected after each phase and
// not only at the end.
class CheckScenario {
 public:
  // Throws InputError if a chart refuses its values.
  CheckScenario(setup::Setup setup, CheckOptions options);
  CheckScenario(const CheckScenario&) = delete;
  CheckScenario& operator=(const CheckScenario&) = delete;

  // Its steps refer to this object, and can be played once. Throws InputError.
  sim::Scenario ToScenario(const std::string& file);
  // The same steps as a file for `arcsim run`, with credentials replaced. That run stops at the
  // first phase that has findings.
  std::string ToYaml() const;
  // For ToScenario's result, which then fails if there is any finding. It also adds the warnings
  // and the cost of the upgrade.
  void AddFindingsAndNotes(reports::ScenarioResult& result) const;

  const RbacUse& rbac_use() const { return rbac_use_; }

 private:
  Status Perform(const PlannedStep& planned, const sim::Action& action, sim::StepContext& context,
                 kube::Client& client);
  void AddIgnoredValues(reports::ScenarioResult& result) const;

  setup::Setup setup_;
  CheckOptions options_;
  std::vector<PlannedStep> plan_;
  std::vector<reports::Finding> findings_;
  RbacUse rbac_use_;
  std::optional<Trace::Subscription> requests_;
  std::optional<UpgradeMeter> upgrade_meter_;
  std::optional<reports::UpgradeCost> upgrade_;
};

}  // namespace arcsim::check
