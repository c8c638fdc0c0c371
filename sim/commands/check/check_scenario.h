#pragma once

#include <map>
#include <string>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "sim/commands/check/rbac_use.h"
#include "sim/setup/setup.h"
#include "sim/scenario/step_context.h"

namespace arcsim::check {

// The scenario that `check` plays: install, run jobs, change the runner template, perhaps upgrade,
// and uninstall. A later step can remove what was wrong in an earlier one, so findings are
// collected after each phase and not only at the end.
class CheckScenario {
 public:
  // `upgrade_to` may be empty.
  CheckScenario(setup::Setup setup, std::string upgrade_to)
      : setup_(std::move(setup)), upgrade_to_(std::move(upgrade_to)) {}
  CheckScenario(const CheckScenario&) = delete;
  CheckScenario& operator=(const CheckScenario&) = delete;

  // Its steps refer to this object, and can be played once.
  sim::Scenario ToScenario(const std::string& file);
  // For that scenario's result, which then fails if there is any finding.
  void AddFindingsAndNotes(reports::ScenarioResult& result) const;

  const RbacUse& rbac_use() const { return rbac_use_; }

 private:
  Status Install(sim::StepContext& context, kube::Client& client);
  Status RunJobs(sim::StepContext& context, kube::Client& client);
  Status ChangeTemplates(sim::StepContext& context, kube::Client& client);
  Status Upgrade(sim::StepContext& context, kube::Client& client);
  Status Uninstall(sim::StepContext& context, kube::Client& client);

  Status ApplyManifests(sim::StepContext& context, kube::Client& client, bool of_scale_sets);
  Status UpgradePart(sim::StepContext& context, kube::Client& client, bool of_scale_sets);
  void QueueJobs(sim::StepContext& context, int count, Duration duration) const;
  void CollectFindings(const std::vector<reports::Finding>& findings);

  setup::Setup setup_;
  std::string upgrade_to_;
  std::vector<scaleset::ScaleSet> scale_sets_;
  std::vector<reports::Finding> findings_;
  RbacUse rbac_use_;
  Trace::Subscription requests_;
};

}  // namespace arcsim::check
