#include "sim/commands/check/check_scenario.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "sim/commands/check/idle_runners.h"
#include "sim/commands/check/refused_manifests.h"
#include "sim/findings/explanation.h"
#include "sim/scenario/ignored_values.h"
#include "sim/scenario/steps/steps.h"
#include "sim/setup/nodes.h"

namespace arcsim::check {
namespace {

// Each phase has new jobs and runners, so a problem that lasts shows again with other objects and
// often with other causes. Its remedy stays the same. Pruned fields all have the same remedy.
bool IsSameProblem(const reports::Finding& a, const reports::Finding& b) {
  if (a.id != b.id || a.remedy != b.remedy) return false;
  return a.id != "pruned-field" ||
         (a.symptom == b.symptom && a.causes.back().evidence == b.causes.back().evidence);
}

void AddNewProblems(const std::vector<reports::Finding>& findings, const Strings& ignored_ids,
                    std::vector<reports::Finding>& known) {
  const std::vector<reports::Finding> earlier = known;
  for (const reports::Finding& finding : findings) {
    if (std::ranges::count(ignored_ids, finding.id) == 0 &&
        std::ranges::none_of(earlier, std::bind_front(IsSameProblem, finding))) {
      known.push_back(finding);
    }
  }
}

bool IsRenderedArc(const SharedJson& manifest) {
  const kube::Object object(manifest);
  return setup::IsScaleSet(object) || names::IsControllerDeployment(object);
}

std::string DescribeUpgrade(const reports::UpgradeCost& cost) {
  return fmt::format("the upgrade to {} by {} lost {} of {} jobs, and the longest wait was {}",
                     cost.to, cost.by, cost.jobs_lost, cost.jobs,
                     FormatDuration(std::chrono::round<std::chrono::seconds>(cost.longest_wait)));
}

}  // namespace

CheckScenario::CheckScenario(setup::Setup setup, CheckOptions options)
    : setup_(std::move(setup)), options_(std::move(options)) {
  LeaveOutRefusedManifests(setup_);
  LimitIdleRunners(setup_);
  if (!options_.upgrade_to.empty() && std::ranges::any_of(setup_.manifests, IsRenderedArc)) {
    setup_.notes.push_back(
        "in manifests, the upgrade changes only image tags and version labels, and not the flags "
        "and roles that a newer chart would render; give the values to rehearse those too");
  }
  plan_ = PlanCheck(setup_, options_);
}

sim::Scenario CheckScenario::ToScenario(const std::string& file) {
  // Whoever made the set-up has judged its versions, and knows whether there are real binaries.
  sim::Scenario scenario{.file = file,
                         .settings = {.any_version = true,
                                      .name = "check " + file,
                                      .arc = setup_.release,
                                      .world = setup_.world},
                         .reports_ignored_values = false};
  sim::FileCache files;
  sim::ScenarioBuilder builder{scenario, files};
  for (const PlannedStep& planned : plan_) {
    const Location place = planned.location.file.empty() ? Location{file} : planned.location;
    sim::ReadStep(setup::NodeOf(planned.step, place), builder);
    sim::Step& step = scenario.steps.back();
    step.name = planned.phase;
    step.action =
        std::bind_front(&CheckScenario::Perform, this, std::cref(planned), std::move(step.action));
  }
  return scenario;
}

std::string CheckScenario::ToYaml() const {
  Json settings = setup::ScenarioSettings(setup_);
  settings["description"] = "The steps of `arcsim check`, with credentials replaced.";
  return setup::ScenarioYaml(settings, {plan_.begin(), plan_.end()});
}

Status CheckScenario::Perform(const PlannedStep& planned, const sim::Action& action,
                              sim::StepContext& context, kube::Client& client) {
  using Role = PlannedStep::Role;
  sim::World& world = context.world();
  if (!requests_) {
    requests_ = world.trace().On<event::ApiRequest>(
        [this, &world](Time /*now*/, const event::ApiRequest& request) {
          rbac_use_.Note(world.state(), request);
        });
  }
  if (planned.role == Role::kCollectsFindings) {
    AddNewProblems(context.Findings(), planned.ignored_ids, findings_);
    return {};
  }
  if (planned.role == Role::kBeginsUpgrade)
    upgrade_meter_.emplace(world.trace(), world.clock().Now());

  const auto count_scale_sets = [&] { return world.state().Count(names::kScaleSets.kind); };
  const std::size_t scale_sets = count_scale_sets();
  Status status;
  try {
    status = action(context, client);
  } catch (const sim::ScenarioFailure&) {
    if (planned.role != Role::kMayFindNothing || findings_.empty()) throw;
  }

  if (planned.role == Role::kAwaitsNewController && count_scale_sets() < scale_sets) {
    setup_.notes.push_back(
        fmt::format("the {} controller deletes scale sets of {}, so they take no jobs until they "
                    "are upgraded too; wait until they have gone, since one that is upgraded while "
                    "a job still holds it goes all the same",
                    options_.upgrade_to, setup_.release));
  }
  if (planned.role == Role::kEndsUpgrade) {
    upgrade_ = {.to = options_.upgrade_to, .by = options_.reinstall ? "reinstall" : "helm"};
    upgrade_meter_->Measure(world.clock().Now(), *upgrade_);
    upgrade_meter_.reset();
  }
  const Json& applied = At(planned.step, "apply");
  if (status.ok() || !applied.is_object()) return status;
  return status.WithContext(sim::KindAndName(kube::Object(Share(applied))));
}

void CheckScenario::AddFindingsAndNotes(reports::ScenarioResult& result) const {
  result.notes.insert(result.notes.begin(), setup_.notes.begin(), setup_.notes.end());
  result.upgrade = upgrade_;
  if (upgrade_) result.notes.push_back(DescribeUpgrade(*upgrade_));
  result.warnings.insert(result.warnings.end(), setup_.warnings.begin(), setup_.warnings.end());
  AddIgnoredValues(result);

  const std::vector<reports::Finding> at_end = std::exchange(result.findings, findings_);
  // A step that failed ended the run in the middle of a phase, whose findings may say why.
  if (result.verdict != reports::Verdict::kPassed) AddNewProblems(at_end, {}, result.findings);
  if (result.verdict == reports::Verdict::kPassed && !findings_.empty())
    result.verdict = reports::Verdict::kFailed;
}

void CheckScenario::AddIgnoredValues(reports::ScenarioResult& result) const {
  for (const setup::Install& install : setup_.charts) {
    std::vector<reports::Finding> ignored = sim::IgnoredValueFindings(install, setup_.world);
    if (!options_.upgrade_to.empty()) {
      sim::HelmRelease upgraded = static_cast<const sim::HelmRelease&>(install);
      upgraded.version = options_.upgrade_to;
      std::ranges::move(
          sim::NewlyIgnored(sim::IgnoredValueFindings(upgraded, setup_.world), ignored),
          std::back_inserter(ignored));
    }
    for (const reports::Finding& finding : ignored)
      result.warnings.push_back({install.LocationOf(sim::IgnoredPath(finding)), "", finding});
  }
}

}  // namespace arcsim::check
