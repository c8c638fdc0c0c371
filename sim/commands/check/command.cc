#include "sim/commands/check/command.h"

#include <fmt/format.h>
#include <unistd.h>

#include "controller/releases/release_name.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/check/check_scenario.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/reporter.h"
#include "sim/scenario/load.h"
#include "sim/scenario/simulate.h"
#include "sim/setup/stand_ins.h"

namespace arcsim::cli {
namespace {

struct CheckFlags {
  Strings paths;
  std::string arc;
  std::string upgrade_to;
  std::string upgrade_by = "helm";
  std::string out;
  std::string ns;
  std::optional<std::uint64_t> seed;
  bool rbac = false;
  ReportFlags reports;
  exec::Options exec;
};

int CheckInstallation(const CheckFlags& flags) {
  const exec::ArcUnderTest arc(flags.exec);
  const sim::LoadOptions options = arc.Adjust({});
  const std::string asked = sim::ReadReleaseFlag("--arc", flags.arc, options);
  const std::string upgrade_to = sim::ReadReleaseFlag("--upgrade-to", flags.upgrade_to, options);
  setup::Setup setup = setup::ReadSetup(flags.paths, asked, flags.ns, options.charts);
  if (asked.empty() && !options.any_version && !releases::IsKnownVersion(setup.release)) {
    throw InputError(fmt::format("the manifests are of ARC {}, which is not modelled; {}",
                                 setup.release, releases::AdviceOnUnknownRelease(setup.release)));
  }
  sim::ApplyFormat(sim::kLatestFormat, setup.world);
  if (!arc.fallback_note().empty()) setup.notes.push_back(arc.fallback_note());
  setup.world.seed = flags.seed.value_or(setup.world.seed);
  setup::AddStandIns(setup);

  Reporter reporter(flags.reports, flags.paths);
  check::CheckScenario scenario(std::move(setup), {upgrade_to, flags.upgrade_by == "reinstall"});
  if (!flags.out.empty()) WriteFile(flags.out, scenario.ToYaml());
  sim::Outcome outcome =
      arc.PlayPaced(scenario.ToScenario(flags.paths.front()), reporter.simulate_options());
  scenario.AddFindingsAndNotes(outcome.result);
  if (outcome.finished) {
    fmt::print("{}{}", reports::ShowResult(outcome.result, reports::WantsColour(STDOUT_FILENO)),
               reports::ShowRealParts(outcome.result.real));
  }
  reporter.Add(0, std::move(outcome));
  if (flags.rbac) {
    for (const std::string& line : Split(scenario.rbac_use().Table(), '\n')) {
      fmt::print("{}{}\n", line.starts_with(' ') ? "  " : "", reports::Printable(line));
    }
  }
  return reporter.Finish();
}

}  // namespace

Command CheckCommand() {
  const auto flags = std::make_shared<CheckFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "check",
       .summary = "Try your own values or manifests, with no scenario",
       .example = "arcsim check values.yaml --arc 0.13.1 --upgrade-to 0.14.2 --rbac",
       .options = flags->reports.After(
           {{"PATH", "", "Values files, rendered manifests, and folders of them", &flags->paths,
             true},
            {"--arc", "RELEASE", "The release to install (default: the manifests' own, or 0.14.2)",
             &flags->arc},
            {"--upgrade-to", "RELEASE", "Also rehearse a Helm upgrade to this release",
             &flags->upgrade_to},
            {"--upgrade-by", "helm|reinstall", "Upgrade in place (default), or as GitHub documents",
             &flags->upgrade_by},
            {"--out", "FILE", "Write the check as a scenario", &flags->out},
            {"--namespace", "NAME", "Where scale sets, and objects that name no namespace, go",
             &flags->ns},
            {"--rbac", "", "Print the verbs granted against the verbs used", &flags->rbac},
            {"--seed", "N", "The seed (default 1)", &flags->seed}}),
       .run = [flags] { return CheckInstallation(*flags); }});
}

}  // namespace arcsim::cli
