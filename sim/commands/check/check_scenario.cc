#include "sim/commands/check/check_scenario.h"

#include <set>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "sim/findings/explanation.h"

namespace arcsim::check {
namespace {

// Time for the controller or a listener to come up.
constexpr Duration kStartUpTime = 2min;
// Longer than the thresholds, so that whatever is stuck has become a finding.
constexpr Duration kPhaseLength = 15min;

bool BelongsToScaleSet(const SharedJson& manifest) {
  const kube::Object object(manifest);
  return setup::IsScaleSet(object) || object.HasFinalizer(names::kCleanupFinalizer);
}

// Each phase has new jobs and runners, so a problem that lasts shows again with other objects and
// often with other causes. Its remedy stays the same. Pruned fields all have the same remedy.
bool IsSameProblem(const reports::Finding& a, const reports::Finding& b) {
  if (a.id != b.id || a.remedy != b.remedy) return false;
  return a.id != "pruned-field" ||
         (a.symptom == b.symptom && a.causes.back().evidence == b.causes.back().evidence);
}

}  // namespace

sim::Scenario CheckScenario::ToScenario(const std::string& file) {
  sim::Scenario scenario{
      .file = file,
      .settings = {.name = "check " + file, .arc = setup_.release, .world = setup_.world}};
  const auto add = [&](const char* verb,
                       Status (CheckScenario::*phase)(sim::StepContext&, kube::Client&)) {
    scenario.steps.push_back(
        {.location = {file}, .verb = verb, .action = std::bind_front(phase, this)});
  };
  add("install", &CheckScenario::Install);
  add("run jobs", &CheckScenario::RunJobs);
  add("change the template", &CheckScenario::ChangeTemplates);
  add("run jobs", &CheckScenario::RunJobs);
  if (!upgrade_to_.empty()) {
    add("upgrade", &CheckScenario::Upgrade);
    add("run jobs", &CheckScenario::RunJobs);
  }
  add("uninstall", &CheckScenario::Uninstall);
  return scenario;
}

void CheckScenario::AddFindingsAndNotes(reports::ScenarioResult& result) const {
  result.notes.insert(result.notes.begin(), setup_.notes.begin(), setup_.notes.end());
  // If a refused step ended the run before any findings were collected, the result keeps its own.
  if (result.verdict == reports::Verdict::kPassed || !findings_.empty())
    result.findings = findings_;
  if (result.verdict == reports::Verdict::kPassed && !findings_.empty())
    result.verdict = reports::Verdict::kFailed;
}

Status CheckScenario::Install(sim::StepContext& context, kube::Client& client) {
  sim::World& world = context.world();
  requests_ = world.trace().On<event::ApiRequest>(
      [this, &world](Time /*now*/, const event::ApiRequest& request) {
        rbac_use_.Note(world.state(), request);
      });

  std::set<std::string> namespaces;
  for (const kube::Object& object : ObjectsOf(setup_)) {
    namespaces.insert(object.ns());
    if (setup::IsScaleSet(object)) scale_sets_.emplace_back(object);
    if (object.kind() == kube::kCustomResourceDefinitions.kind)
      ARCSIM_TRY(context.Await(world.applier().Apply(client, object.shared())));
  }
  // `helm template` leaves the CRDs out unless it is asked for them.
  ARCSIM_ASSIGN(charts::Manifests prerequisites,
                sim::RenderRelease({.chart = charts::Chart::kController,
                                    .name = "arc",
                                    .ns = "arc",
                                    .version = setup_.release},
                                   setup_.world, {}));
  namespaces.erase("");
  for (const std::string& ns : namespaces) {
    prerequisites.crds.push_back(
        Share({{"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", ns}}}}));
  }
  for (const SharedJson& object : prerequisites.crds)
    ARCSIM_TRY(context.Await(world.applier().CreateIfAbsent(client, object)));

  std::erase_if(setup_.manifests, [&](const SharedJson& manifest) {
    const kube::Object object(manifest);
    if (world.applier().Place(*manifest).ok())
      return object.kind() == kube::kCustomResourceDefinitions.kind;
    setup_.notes.push_back(fmt::format("{} {} is skipped: arcsim does not model {} of {}",
                                       object.kind(), object.name(), object.kind(),
                                       object.api_version()));
    return true;
  });
  ARCSIM_TRY(ApplyManifests(context, client, false));
  ARCSIM_TRY(ApplyManifests(context, client, true));
  for (const sim::HelmRelease& chart : setup_.charts)
    ARCSIM_TRY(context.Await(context.helm().Install(client, chart)));
  context.Wait(kStartUpTime);
  return {};
}

Status CheckScenario::ApplyManifests(sim::StepContext& context, kube::Client& client,
                                     bool of_scale_sets) {
  for (const SharedJson& manifest : setup_.manifests) {
    if (BelongsToScaleSet(manifest) != of_scale_sets) continue;
    ARCSIM_TRY(context.Await(context.world().applier().Apply(client, manifest))
                   .WithContext(sim::KindAndName(kube::Object(manifest))));
  }
  return {};
}

void CheckScenario::QueueJobs(sim::StepContext& context, int count, Duration duration) const {
  for (const scaleset::ScaleSet& scale_set : scale_sets_) {
    // With maxRunners at 0, its owner has turned the scale set off.
    if (scale_set.max_runners() == 0) continue;
    for (int job = 0; job < count; ++job) {
      context.world().github().Queue({.runs_on = {scale_set.github_name()}, .duration = duration});
    }
  }
}

Status CheckScenario::RunJobs(sim::StepContext& context, kube::Client& /*client*/) {
  QueueJobs(context, 3, 1min);
  context.Wait(kPhaseLength);
  CollectFindings(context.Findings());
  return {};
}

Status CheckScenario::ChangeTemplates(sim::StepContext& context, kube::Client& client) {
  QueueJobs(context, 1, 3min);
  context.Wait(1min);
  const Json change = {
      {"spec", {{"template", {{"metadata", {{"annotations", {{"arcsim/changed", "true"}}}}}}}}}};
  for (const scaleset::ScaleSet& scale_set : scale_sets_) {
    ARCSIM_ASSIGN(const sim::Placement place, context.world().applier().Place(scale_set.json()));
    // One that the controller has deleted already shows as a job that waits.
    ARCSIM_TRY(context.Await(sim::StatusOf(client.Patch(place.resource, place.key, change)))
                   .Ignoring(kube::kNotFound));
  }
  context.Wait(kStartUpTime);
  return {};
}

// As `helm upgrade` of the controller and then of each scale set, which leaves the CRDs alone.
Status CheckScenario::Upgrade(sim::StepContext& context, kube::Client& client) {
  for (SharedJson& manifest : setup_.manifests)
    manifest = Share(setup::AtRelease(*manifest, setup_.ImageTagOf(setup_.release),
                                      setup_.ImageTagOf(upgrade_to_)));
  const auto& present = context.world().state().objects(names::kScaleSets.kind);
  const std::size_t before = present.size();
  ARCSIM_TRY(UpgradePart(context, client, false));
  if (present.size() < before) {
    setup_.notes.push_back(
        fmt::format("the {} controller deletes scale sets of {}, so they take no jobs until they "
                    "are upgraded too",
                    upgrade_to_, setup_.release));
  }
  return UpgradePart(context, client, true);
}

Status CheckScenario::UpgradePart(sim::StepContext& context, kube::Client& client,
                                  bool of_scale_sets) {
  ARCSIM_TRY(ApplyManifests(context, client, of_scale_sets));
  for (const sim::HelmRelease& chart : setup_.charts) {
    if ((chart.chart == charts::Chart::kScaleSet) != of_scale_sets) continue;
    ARCSIM_TRY(context.Await(
        context.helm().UpgradeRelease(client, {chart.ns, chart.name}, {.version = upgrade_to_})));
  }
  context.Wait(kStartUpTime);
  return {};
}

Status CheckScenario::Uninstall(sim::StepContext& context, kube::Client& client) {
  for (const sim::HelmRelease& chart : setup_.charts) {
    if (chart.chart == charts::Chart::kScaleSet)
      ARCSIM_TRY(context.Await(context.helm().Uninstall(client, {chart.ns, chart.name})));
  }
  for (const SharedJson& manifest : setup_.manifests) {
    if (BelongsToScaleSet(manifest))
      ARCSIM_TRY(context.Await(context.world().applier().Remove(client, manifest)));
  }
  context.Wait(kPhaseLength);
  // A job that is still waiting has been reported already, and would now be blamed on the
  // uninstall.
  std::vector<reports::Finding> findings = context.Findings();
  std::erase_if(findings,
                [](const reports::Finding& finding) { return finding.id == "job-waiting"; });
  CollectFindings(findings);
  return {};
}

void CheckScenario::CollectFindings(const std::vector<reports::Finding>& findings) {
  const std::vector<reports::Finding> earlier = findings_;
  for (const reports::Finding& finding : findings) {
    if (std::ranges::none_of(earlier, std::bind_front(IsSameProblem, finding)))
      findings_.push_back(finding);
  }
}

}  // namespace arcsim::check
