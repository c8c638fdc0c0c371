#include "sim/commands/check/rehearsal.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/findings/inquiry.h"

namespace arcsim::check {
namespace {

// Time for the controller or a listener to come up.
constexpr Duration kStartUp = 2min;
// Longer than the thresholds, so that whatever is stuck has become a finding.
constexpr Duration kPhase = 15min;

bool BelongsToScaleSet(const SharedJson& manifest) {
  const kube::Object object(manifest);
  return IsScaleSet(object) || object.HasFinalizer("actions.github.com/cleanup-protection");
}

}  // namespace

sim::Scenario Rehearsal::ToScenario(const std::string& file) {
  sim::Scenario scenario{
      .file = file,
      .settings = {.name = "check " + file, .arc = setup_.release, .world = setup_.world}};
  const auto add = [&](const char* verb,
                       Status (Rehearsal::*phase)(sim::StepContext&, kube::Client&)) {
    scenario.steps.push_back(
        {.location = {file}, .verb = verb, .action = std::bind_front(phase, this)});
  };
  add("install", &Rehearsal::Install);
  add("run jobs", &Rehearsal::RunJobs);
  add("change the template", &Rehearsal::ChangeTemplates);
  add("run jobs", &Rehearsal::RunJobs);
  if (!upgrade_to_.empty()) {
    add("upgrade", &Rehearsal::Upgrade);
    add("run jobs", &Rehearsal::RunJobs);
  }
  add("uninstall", &Rehearsal::Uninstall);
  return scenario;
}

void Rehearsal::Complete(reports::ScenarioResult& result) const {
  result.notes = setup_.notes;
  // A run that a refusal cut short has findings of its own, and has gathered none at its end.
  if (result.verdict == reports::Verdict::kPassed || !findings_.empty())
    result.findings = findings_;
  if (result.verdict == reports::Verdict::kPassed && !findings_.empty())
    result.verdict = reports::Verdict::kFailed;
}

Status Rehearsal::Install(sim::StepContext& stage, kube::Client& client) {
  sim::World& world = stage.world();
  requests_ = world.trace().On<event::ApiRequest>(
      [this, &world](Time /*now*/, const event::ApiRequest& request) {
        rbac_use_.Note(world.state(), request);
      });

  std::set<std::string> namespaces;
  for (const kube::Object& object : ObjectsOf(setup_)) {
    namespaces.insert(object.ns());
    if (IsScaleSet(object)) scale_sets_.push_back(object);
    if (object.kind() == kube::kCustomResourceDefinitions.kind)
      ARCSIM_TRY(stage.Await(world.applier().Apply(client, object.shared())));
  }
  // `helm template` leaves the CRDs out unless it is asked for them.
  ARCSIM_ASSIGN(charts::Manifests prerequisites,
                charts::Render({.release = {setup_.release}, .name = "arc", .ns = "arc"}));
  namespaces.erase("");
  for (const std::string& ns : namespaces) {
    prerequisites.crds.push_back(
        Share({{"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", ns}}}}));
  }
  for (const SharedJson& object : prerequisites.crds)
    ARCSIM_TRY(stage.Await(world.applier().CreateIfAbsent(client, object)));

  std::erase_if(setup_.manifests, [&](const SharedJson& manifest) {
    const kube::Object object(manifest);
    if (world.applier().Place(*manifest).ok())
      return object.kind() == kube::kCustomResourceDefinitions.kind;
    setup_.notes.push_back(fmt::format("{} {} is skipped: arcsim does not model {} of {}",
                                       object.kind(), object.name(), object.kind(),
                                       object.api_version()));
    return true;
  });
  ARCSIM_TRY(ApplyManifests(stage, client, false));
  ARCSIM_TRY(ApplyManifests(stage, client, true));
  for (const sim::HelmRelease& chart : setup_.charts)
    ARCSIM_TRY(stage.Await(stage.helm().Install(client, chart)));
  stage.Wait(kStartUp);
  return {};
}

Status Rehearsal::ApplyManifests(sim::StepContext& stage, kube::Client& client,
                                 bool of_scale_sets) {
  for (const SharedJson& manifest : setup_.manifests) {
    if (BelongsToScaleSet(manifest) != of_scale_sets) continue;
    ARCSIM_TRY(stage.Await(stage.world().applier().Apply(client, manifest))
                   .WithContext(sim::Mention(kube::Object(manifest))));
  }
  return {};
}

void Rehearsal::QueueJobs(sim::StepContext& stage, int count, Duration duration) const {
  for (const kube::Object& scale_set : scale_sets_) {
    // A scale set with no room is one that its owner has turned off.
    if (At(scale_set.spec(), "maxRunners") == 0) continue;
    for (int job = 0; job < count; ++job) {
      stage.world().github().Queue(
          {.runs_on = {sim::ScaleSetName(scale_set)}, .duration = duration});
    }
  }
}

Status Rehearsal::RunJobs(sim::StepContext& stage, kube::Client& /*client*/) {
  QueueJobs(stage, 3, 1min);
  stage.Wait(kPhase);
  Gather(stage.Findings());
  return {};
}

Status Rehearsal::ChangeTemplates(sim::StepContext& stage, kube::Client& client) {
  QueueJobs(stage, 1, 3min);
  stage.Wait(1min);
  const Json change = {
      {"spec", {{"template", {{"metadata", {{"annotations", {{"arcsim/changed", "true"}}}}}}}}}};
  for (const kube::Object& scale_set : scale_sets_) {
    ARCSIM_ASSIGN(const sim::Placement place, stage.world().applier().Place(scale_set.json()));
    // One that the controller has deleted already shows as a job that waits.
    ARCSIM_TRY(stage.Await(sim::StatusOf(client.Patch(place.resource, place.key, change)))
                   .Ignoring(kube::kNotFound));
  }
  stage.Wait(kStartUp);
  return {};
}

// As `helm upgrade` of the controller and then of each scale set, which leaves the CRDs alone.
Status Rehearsal::Upgrade(sim::StepContext& stage, kube::Client& client) {
  for (SharedJson& manifest : setup_.manifests)
    manifest = Share(AtRelease(*manifest, setup_.release, upgrade_to_));
  const auto& present = stage.world().state().objects("AutoscalingRunnerSet");
  const std::size_t before = present.size();
  ARCSIM_TRY(UpgradePart(stage, client, false));
  if (present.size() < before) {
    setup_.notes.push_back(
        fmt::format("the {} controller deletes scale sets of {}, so they take no jobs until they "
                    "are upgraded too",
                    upgrade_to_, setup_.release));
  }
  return UpgradePart(stage, client, true);
}

Status Rehearsal::UpgradePart(sim::StepContext& stage, kube::Client& client, bool of_scale_sets) {
  ARCSIM_TRY(ApplyManifests(stage, client, of_scale_sets));
  for (const sim::HelmRelease& chart : setup_.charts) {
    if ((chart.chart == charts::Chart::kScaleSet) != of_scale_sets) continue;
    ARCSIM_TRY(stage.Await(
        stage.helm().UpgradeRelease(client, {chart.ns, chart.name}, {.version = upgrade_to_})));
  }
  stage.Wait(kStartUp);
  return {};
}

Status Rehearsal::Uninstall(sim::StepContext& stage, kube::Client& client) {
  for (const sim::HelmRelease& chart : setup_.charts) {
    if (chart.chart == charts::Chart::kScaleSet)
      ARCSIM_TRY(stage.Await(stage.helm().Uninstall(client, {chart.ns, chart.name})));
  }
  for (const SharedJson& manifest : setup_.manifests) {
    if (BelongsToScaleSet(manifest))
      ARCSIM_TRY(stage.Await(stage.world().applier().Remove(client, manifest)));
  }
  stage.Wait(kPhase);
  // A job that is still waiting has been reported already, and now lacks only what was uninstalled.
  std::vector<reports::Finding> findings = stage.Findings();
  std::erase_if(findings,
                [](const reports::Finding& finding) { return finding.id == "job-waiting"; });
  Gather(findings);
  return {};
}

// What was seen before is seen again in each later phase, of other jobs and runners.
void Rehearsal::Gather(const std::vector<reports::Finding>& findings) {
  const auto remedy_of = [](const reports::Finding& finding) {
    return finding.message.substr(finding.message.rfind("Remedy"));
  };
  const std::vector<reports::Finding> earlier = findings_;
  for (const reports::Finding& finding : findings) {
    const bool known = std::ranges::any_of(earlier, [&](const reports::Finding& other) {
      const bool of_same = finding.id == "pruned-field" ? other.message == finding.message
                                                        : remedy_of(other) == remedy_of(finding);
      return other.id == finding.id && of_same;
    });
    if (!known) findings_.push_back(finding);
  }
}

}  // namespace arcsim::check
