#include "sim/commands/check/command.h"

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/text.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/check/check_scenario.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/output.h"
#include "sim/commands/common/progress.h"
#include "sim/commands/common/reporter.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"
#include "sim/setup/inventory.h"

namespace arcsim::cli {
namespace {

struct CheckFlags {
  Strings paths;
  std::string arc;
  std::string upgrade_to;
  std::string upgrade_by;
  std::string ns;
  Strings variables;
  std::optional<std::uint64_t> seed;
  bool rbac = false;
  bool strict = false;
  std::string out;
  ReportFlags reports;
  exec::Options exec;
};

setup::InventoryOptions InventoryOptionsOf(const CheckFlags& flags, const sim::LoadOptions& load) {
  setup::InventoryOptions options = {.paths = flags.paths,
                                     .release = sim::ReadReleaseFlag("--arc", flags.arc, load),
                                     .ns = flags.ns,
                                     .any_version = load.any_version};
  for (const std::string& variable : flags.variables) {
    const std::size_t equals = variable.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw InputError("--var needs NAME=VALUE, as in ORG=acme, not " + Quote(variable));
    options.variables[variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  sim::ApplyFormat(sim::kLatestFormat, options.world);
  options.world.charts = load.charts;
  options.world.seed = flags.seed.value_or(options.world.seed);
  return options;
}

check::CheckOptions CheckOptionsOf(const CheckFlags& flags, const sim::LoadOptions& load) {
  if (!IsOneOf(flags.upgrade_by, {"", "helm", "reinstall"}))
    throw InputError("--upgrade-by must be helm or reinstall, not " + Quote(flags.upgrade_by));
  if (!flags.upgrade_by.empty() && flags.upgrade_to.empty())
    throw InputError("--upgrade-by needs --upgrade-to RELEASE");
  return {.upgrade_to = sim::ReadReleaseFlag("--upgrade-to", flags.upgrade_to, load),
          .reinstall = flags.upgrade_by == "reinstall"};
}

// The first cluster's scenario has the name that was asked for, and the others have a number in it.
Strings ScenarioPaths(const std::filesystem::path& out, std::size_t clusters) {
  Strings paths(clusters, out);
  for (std::size_t i = 1; i < clusters && !out.empty(); ++i) {
    paths[i] = out.parent_path() /
               fmt::format("{}-{}{}", out.stem().string(), i + 1, out.extension().string());
  }
  return paths;
}

// The result for all that was seen and could not be read.
sim::Outcome RefusalOf(const setup::Inventory& inventory, const std::string& path) {
  reports::ScenarioResult result = {
      .file = path, .name = "check " + path, .verdict = reports::Verdict::kInvalid};
  for (const InputError& error : inventory.errors)
    result.failures.push_back({.location = error.location(), .message = error.cause()});
  return {std::move(result)};
}

// Notes and warnings about the files apply to every cluster, so only the first result gets them.
void MoveRemarks(setup::Inventory& inventory, reports::ScenarioResult& result) {
  result.notes.insert(result.notes.begin(), inventory.notes.begin(), inventory.notes.end());
  result.warnings.insert(result.warnings.begin(), inventory.warnings.begin(),
                         inventory.warnings.end());
  inventory.notes.clear();
  inventory.warnings.clear();
}

void FailOnWarnings(reports::ScenarioResult& result) {
  if (result.warnings.empty() || result.verdict != reports::Verdict::kPassed) return;
  result.verdict = reports::Verdict::kFailed;
  result.failures.push_back({.location = result.warnings.front().location,
                             .message = "with --strict, a warning fails the check"});
}

void PrintResult(const reports::ScenarioResult& result, bool is_part_unread) {
  // The word PASS must not be seen where a part was not read.
  if (is_part_unread && result.verdict == reports::Verdict::kPassed) {
    Print("No findings in what could be read, of {}\n{}", reports::Printable(result.Title()),
          reports::ShowRemarks(result));
  } else {
    Print("{}", reports::ShowResult(result, reports::WantsColour(STDOUT_FILENO)));
  }
  Print("{}", reports::ShowRealParts(result.real));
}

void PrintRbacUse(const check::RbacUse& use) {
  for (const std::string& line : Split(use.Table(), '\n'))
    Print("{}{}\n", line.starts_with(' ') ? "  " : "", reports::Printable(line));
}

int CheckInstallation(const CheckFlags& flags) {
  const exec::TestedArc arc(flags.exec);
  const sim::LoadOptions load = arc.Adjust({});
  const check::CheckOptions options = CheckOptionsOf(flags, load);
  setup::Inventory inventory = setup::TakeInventory(InventoryOptionsOf(flags, load));
  if (!arc.fallback_note().empty()) inventory.notes.push_back(arc.fallback_note());

  const std::size_t clusters = inventory.clusters.size();
  const Strings scenario_paths = ScenarioPaths(flags.out, clusters);
  Strings inputs = inventory.files;
  inputs.insert(inputs.end(), flags.paths.begin(), flags.paths.end());
  std::ranges::move(FilesOf(flags.exec), std::back_inserter(inputs));
  // The reporter checks only its own files, and does not know those of --out.
  Strings outputs = {flags.reports.json, flags.reports.junit, flags.reports.html,
                     flags.reports.trace};
  outputs.insert(outputs.end(), scenario_paths.begin(), scenario_paths.end());
  RequireDistinctFiles(outputs, inputs);
  Reporter reporter(flags.reports, inputs);
  reporter.SetInstallList(inventory.list);
  Print("{}", reports::ShowInstalls(inventory.list));

  Progress progress;
  const sim::Player play = progress.Watching(std::bind_front(&exec::TestedArc::PlayPaced, &arc));
  for (std::size_t i = 0; i < clusters; ++i) {
    check::CheckScenario scenario(std::move(inventory.clusters[i].setup), options);
    if (!flags.out.empty()) WriteFile(scenario_paths[i], scenario.ToYaml());
    sim::Scenario playable = scenario.ToScenario(flags.paths.front());
    if (clusters > 1) playable.variant = fmt::format("cluster {} of {}", i + 1, clusters);
    sim::Outcome outcome = play(playable, reporter.simulate_options());
    scenario.AddFindingsAndNotes(outcome.result);
    outcome.result.installs = inventory.clusters[i].installs;
    MoveRemarks(inventory, outcome.result);
    if (clusters > 1)
      outcome.result.notes.push_back(reports::NameInstalls(outcome.result.installs));
    if (!flags.out.empty())
      outcome.result.notes.push_back("the scenario is in " + scenario_paths[i]);
    if (flags.strict) FailOnWarnings(outcome.result);
    if (outcome.finished) PrintResult(outcome.result, !inventory.errors.empty());
    reporter.Add(i, std::move(outcome));
    if (flags.rbac) PrintRbacUse(scenario.rbac_use());
  }
  if (!inventory.errors.empty()) {
    sim::Outcome refusal = RefusalOf(inventory, flags.paths.front());
    MoveRemarks(inventory, refusal.result);
    PrintError("{}", reports::ShowResult(refusal.result, reports::WantsColour(STDERR_FILENO)));
    reporter.Add(clusters, std::move(refusal));
  }
  return reporter.Finish();
}

}  // namespace

Command CheckCommand() {
  const auto flags = std::make_shared<CheckFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "check",
       .summary = "Try your own repository, values or manifests, with no scenario",
       .example = "arcsim check clusters/prod --upgrade-to 0.14.2 --upgrade-by reinstall",
       .options = flags->reports.After(
           {{"PATH", "",
             "Folders or files: Flux, Argo CD, kustomize, helmfile, charts, values or manifests; "
             "or -",
             &flags->paths, true},
            {"--arc", "RELEASE", "The release to install (default: the files' own, or 0.14.2)",
             &flags->arc},
            {"--upgrade-to", "RELEASE", "Also rehearse an upgrade to this release",
             &flags->upgrade_to},
            {"--upgrade-by", "HOW",
             "helm (in place, the default), or reinstall, as GitHub documents", &flags->upgrade_by},
            {"--namespace", "NAME", "Where scale sets and objects go if their files do not say",
             &flags->ns},
            {"--var", "NAME=VALUE", "The value of a placeholder such as ${NAME}",
             &flags->variables},
            {"--strict", "", "Fail on warnings too", &flags->strict},
            {"--out", "FILE", "Write the check as a scenario", &flags->out},
            {"--rbac", "", "Print the verbs granted against the verbs used", &flags->rbac},
            {"--seed", "N", "The seed (default 1)", &flags->seed}}),
       .run = [flags] { return CheckInstallation(*flags); }});
}

}  // namespace arcsim::cli
