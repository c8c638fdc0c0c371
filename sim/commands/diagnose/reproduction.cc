#include "sim/commands/diagnose/reproduction.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "sim/commands/diagnose/anonymiser.h"
#include "sim/commands/diagnose/recovered_installs.h"
#include "sim/commands/diagnose/recovered_nodes.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/same_cause.h"
#include "sim/findings/explanation.h"
#include "sim/findings/finding_table.h"
#include "sim/scenario/formats.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"
#include "sim/setup/scenario_text.h"
#include "sim/setup/stand_ins.h"

namespace arcsim::diagnose {
namespace {

using Findings = std::vector<reports::Finding>;

// Enough to fill any quota or nodes that a report is likely to be about, and quick to play.
constexpr std::int64_t kMostJobs = 200;

// What can refuse ARC's pods: Pod Security levels and quotas.
void AddPolicies(const dump::ClusterDump& dump, setup::Setup& setup) {
  const auto has_install = [&](const std::string& ns) {
    return std::ranges::count(setup.charts, ns, &setup::Install::ns) > 0;
  };
  for (const auto& [key, ns] : dump.Of(kube::kNamespaces)) {
    Json metadata = {{"name", key.name}};
    for (const auto& [label, level] : ToStringMap(ns.labels())) {
      if (label.starts_with("pod-security.kubernetes.io/")) metadata["labels"][label] = level;
    }
    if (!has_install(key.name) || !Has(metadata, "labels")) continue;
    setup.manifests.push_back(
        Share({{"apiVersion", "v1"}, {"kind", ns.kind()}, {"metadata", metadata}}));
  }
  for (const auto& [key, quota] : dump.Of(kube::kResourceQuotas)) {
    if (!has_install(key.ns)) continue;
    setup.manifests.push_back(Share({{"apiVersion", "v1"},
                                     {"kind", quota.kind()},
                                     {"metadata", {{"name", key.name}, {"namespace", key.ns}}},
                                     {"spec", quota.spec()}}));
  }
}

// A stand-in for what the dump's errors say is missing would hide the problem.
void DropStandInsThatAreMissing(const Findings& findings, setup::Setup& setup) {
  const auto is_missing = [&](const SharedJson& manifest) {
    const kube::Object object(manifest);
    return std::ranges::any_of(findings, [&](const reports::Finding& finding) {
      const Json& evidence = finding.causes.back().evidence;
      if (Text(evidence, "storageClass") == object.name()) return true;
      const std::string& error = Text(evidence, "error");
      return Contains(error, Quote(object.name()) + " not found") ||
             (finding.remedy.front().code == reports::RemedyCode("create-credentials-secret") &&
              Contains(error, Quote(object.key().ToString())));
    });
  };
  for (const SharedJson& manifest : setup.manifests) {
    if (!is_missing(manifest)) continue;
    setup.notes.push_back(
        fmt::format("{} is left out again, as the dump's findings say that it is missing",
                    sim::KindAndName(kube::Object(manifest))));
  }
  std::erase_if(setup.manifests, is_missing);
}

setup::Setup SetupFromDump(const dump::ClusterDump& dump, const Findings& findings) {
  setup::Setup setup;
  sim::ApplyFormat(sim::kLatestFormat, setup.world);
  AddRecoveredInstalls(dump, setup);
  AddPolicies(dump, setup);
  std::vector<cluster::NodeGroup> nodes = RecoverNodeGroups(dump);
  setup.world.cluster.nodes = nodes;
  if (nodes.empty())
    setup.notes.emplace_back("the dump has no nodes, so it gets ones that fit its pods");
  try {
    setup::AddStandIns(setup);
  } catch (const InputError& refusal) {
    throw InputError("no scenario was written, since the chart refuses the dump's values: " +
                     refusal.cause());
  }
  if (!nodes.empty()) setup.world.cluster.nodes = std::move(nodes);
  DropStandInsThatAreMissing(findings, setup);
  return setup;
}

// One for each runner that it wants, so that a job waits if any of them cannot run.
std::int64_t JobsFor(const dump::ClusterDump& dump, const scaleset::ScaleSet& scale_set) {
  std::int64_t wanted = 0;
  for (const auto& [key, set] : dump.Of(names::kRunnerSets)) {
    if (Text(set.controller(), "uid") == scale_set.uid())
      wanted = std::max(wanted, scaleset::RunnerSet(set).replicas());
  }
  return std::min(std::clamp<std::int64_t>(wanted, 1, kMostJobs),
                  scale_set.max_runners().value_or(kMostJobs));
}

// Every image can be pulled in a simulation, unless a fault says otherwise.
std::vector<setup::WrittenStep> ImageFaults(const Findings& findings) {
  static const RE2 quoted_image(R"re(image \\?"([^"\\]+))re");
  std::set<std::string> images;
  for (const reports::Finding& finding : findings) {
    std::string image;
    if (finding.remedy.front().code == reports::RemedyCode("correct-image") &&
        RE2::PartialMatch(Text(finding.causes.back().evidence, "error"), quoted_image, &image))
      images.insert(image);
  }
  std::vector<setup::WrittenStep> steps;
  steps.reserve(images.size());
  for (const std::string& image : images)
    steps.push_back({Json::object({{"fault", {{"image", image}, {"do", "failPull"}}}})});
  return steps;
}

// Brings the installation to where the dump has it, and gives it work.
std::vector<setup::WrittenStep> StepsFromDump(const dump::ClusterDump& dump,
                                              const Findings& findings, const setup::Setup& setup) {
  std::vector<setup::WrittenStep> steps = ImageFaults(findings);
  std::ranges::move(setup::InstallSteps(setup), std::back_inserter(steps));
  const auto add = [&](const char* verb, Json value) {
    steps.push_back({Json::object({{verb, std::move(value)}})});
  };
  const auto uninstall = [&](const kube::Key& key) {
    add("uninstall", {{"name", key.name}, {"namespace", key.ns}});
  };
  add("wait", "2m");
  const bool controller_gone = std::ranges::any_of(findings, [](const reports::Finding& finding) {
    return finding.causes.back().code == reports::CauseCode("no-controller");
  });
  std::set<std::string> terminating;
  for (const setup::Install& install : setup.charts) {
    if (controller_gone && install.chart == charts::Chart::kController)
      uninstall({install.ns, install.name});
    const kube::Object* ns = dump.Find(kube::kNamespaces, {"", install.ns});
    if (ns != nullptr && ns->IsBeingDeleted()) terminating.insert(install.ns);
  }
  if (controller_gone) add("wait", "1m");
  for (const std::string& ns : terminating)
    add("delete", {{"objects", {{"kind", kube::kNamespaces.kind}, {"name", ns}}}});
  for (const auto& [key, object] : dump.Of(names::kScaleSets)) {
    const scaleset::ScaleSet scale_set(object);
    if (terminating.contains(key.ns)) continue;
    if (scale_set.IsBeingDeleted()) {
      uninstall(ReleaseKeyOf(scale_set));
    } else if (const std::int64_t count = JobsFor(dump, scale_set); count > 0) {
      add("jobs", {{"runsOn", scale_set.github_name()}, {"count", count}, {"duration", "30m"}});
    }
  }
  for (const kube::Object& binding : dump::BindingsWithoutScaleSet(dump))
    add("jobs", {{"runsOn", scaleset::ScaleSetKeyOf(binding).name}});
  // This is longer than the thresholds, so that whatever is stuck has become a finding.
  add("wait", "15m");
  // A recovered value can be one that the chart has no use for, which is no fault of the cluster's.
  add("expect", {{"findings", {{"id", {{"$not", sim::kIgnoredValueId}}}}}, {"count", 0}});
  return steps;
}

std::string AnonymousYaml(const dump::ClusterDump& dump, const setup::Setup& setup,
                          std::vector<setup::WrittenStep> steps) {
  Strings urls;
  for (const auto& [key, scale_set] : dump.Of(names::kScaleSets))
    urls.push_back(Text(scale_set.spec(), "githubConfigUrl"));
  const Anonymiser anonymiser(urls);
  for (setup::WrittenStep& written : steps)
    written.step = anonymiser.Apply(std::move(written.step));
  Json settings = anonymiser.Apply(setup::ScenarioSettings(setup));
  settings["name"] = "An installation like that in a dump has no findings";
  return setup::ScenarioYaml(settings, steps);
}

}  // namespace

Reproduction Reproduce(const dump::ClusterDump& dump, const reports::DumpReport& report,
                       const std::string& file) {
  Findings findings = report.findings;
  findings.insert(findings.end(), report.too_new.begin(), report.too_new.end());
  const setup::Setup setup = SetupFromDump(dump, findings);
  Reproduction made{.yaml = AnonymousYaml(dump, setup, StepsFromDump(dump, findings, setup)),
                    .outcome = {.file = file, .notes = setup.notes}};
  // What is played is the text, so that the verdict is the one that a maintainer will get.
  sim::FileCache files;
  const sim::Scenario scenario =
      sim::LoadScenario(sim::ParseScenarioText(made.yaml, file), {}, files).front();
  const reports::ScenarioResult result = sim::Simulate(scenario, {.keep_digest = false}).result;
  reports::DumpReport::Scenario& outcome = made.outcome;
  outcome.findings = result.findings;
  std::erase_if(outcome.findings,
                [](const reports::Finding& finding) { return finding.id == sim::kIgnoredValueId; });
  if (!result.failures.empty() &&
      result.failures.front().location.line != scenario.steps.back().location.line)
    outcome.error = result.failures.front().message;
  for (const reports::Finding& in_dump : report.findings) {
    outcome.shown.push_back(
        std::ranges::any_of(outcome.findings, [&](const reports::Finding& simulated) {
          return dump::HasSameRoot(in_dump, simulated) || dump::IsPartOf(in_dump, simulated);
        }));
  }
  return made;
}

}  // namespace arcsim::diagnose
