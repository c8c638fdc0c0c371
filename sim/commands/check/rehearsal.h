#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/commands/check/rbac_use.h"
#include "sim/commands/check/setup.h"
#include "sim/scenario/step_context.h"

namespace arcsim::check {

// The life of an installation: install, jobs, a template change, perhaps an upgrade, and uninstall.
// Later steps clear away the evidence of earlier ones, so it gathers findings as it goes.
class Rehearsal {
 public:
  // `upgrade_to` may be empty.
  Rehearsal(Setup setup, std::string upgrade_to)
      : setup_(std::move(setup)), upgrade_to_(std::move(upgrade_to)) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  // To be played once, while this lasts.
  sim::Scenario ToScenario(const std::string& file);
  // Adds what was gathered to the result of that, which fails if there is any finding.
  void Complete(reports::ScenarioResult& result) const;

  const RbacUse& rbac_use() const { return rbac_use_; }

 private:
  Status Install(sim::StepContext& stage, kube::Client& client);
  Status RunJobs(sim::StepContext& stage, kube::Client& client);
  Status ChangeTemplates(sim::StepContext& stage, kube::Client& client);
  Status Upgrade(sim::StepContext& stage, kube::Client& client);
  Status Uninstall(sim::StepContext& stage, kube::Client& client);

  Status ApplyManifests(sim::StepContext& stage, kube::Client& client, bool of_scale_sets);
  Status UpgradePart(sim::StepContext& stage, kube::Client& client, bool of_scale_sets);
  void QueueJobs(sim::StepContext& stage, int count, Duration duration) const;
  void Gather(const std::vector<reports::Finding>& findings);

  Setup setup_;
  std::string upgrade_to_;
  std::vector<kube::Object> scale_sets_;
  std::vector<reports::Finding> findings_;
  RbacUse rbac_use_;
  Trace::Subscription requests_;
};

}  // namespace arcsim::check
