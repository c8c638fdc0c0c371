#include "sim/commands/run/command.h"

#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/text.h"
#include "reports/terminal.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/reporter.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

struct RunFlags {
  Strings paths;
  sim::Selection selection;
  std::optional<std::uint64_t> seed;
  std::string arc;
  Strings overrides;
  int parallel = 1;
  ReportFlags reports;
  exec::Options exec;
};

sim::LoadOptions LoadOptionsOf(const RunFlags& flags) {
  sim::LoadOptions options{.seed = flags.seed};
  if (flags.arc == "all") {
    options.releases = releases::Versions();
  } else if (releases::IsKnownVersion(flags.arc)) {
    options.releases = {flags.arc};
  } else if (!flags.arc.empty()) {
    throw InputError(fmt::format("--arc: unknown release {}; expected all or one of {}",
                                 Quote(flags.arc), Join(releases::Versions(), ", ")));
  }
  for (const std::string& text : flags.overrides)
    options.overrides.push_back(sim::ValueOverride::ParseFlag(text));
  return options;
}

sim::Outcome RunEntry(const sim::Entry& entry, const sim::SimulateOptions& options,
                      const exec::RealArc* real) {
  const auto* scenario = std::get_if<sim::Scenario>(&entry);
  if (scenario == nullptr) return {std::get<reports::ScenarioResult>(entry)};
  if (scenario->CanFail()) {
    return real != nullptr ? real->Play(*scenario, options) : sim::Simulate(*scenario, options);
  }
  reports::ScenarioResult refusal = sim::BlankResult(*scenario);
  refusal.verdict = reports::Verdict::kInvalid;
  refusal.failures.push_back(
      {.location =
           scenario->steps.empty() ? Location{scenario->file, 1} : scenario->steps.back().location,
       .message = "this scenario cannot fail: it has no `expect`, `always` or `error`"});
  return {refusal};
}

void Print(const std::string& text) {
  fmt::print("{}", text);
  static_cast<void>(std::fflush(stdout));
}

int RunScenarios(const RunFlags& flags) {
  if (flags.parallel < 1) throw InputError("--parallel must be 1 or more");
  const auto real = exec::RealArc::From(flags.exec);
  const sim::LoadOptions options = LoadOptionsOf(flags);
  const std::vector<sim::Entry> entries =
      sim::LoadSuite(flags.paths, flags.selection, real ? exec::RealArc::Adjust(options) : options);
  Strings inputs;
  for (const sim::Entry& entry : entries) {
    if (const auto* scenario = std::get_if<sim::Scenario>(&entry)) inputs.push_back(scenario->file);
  }
  Reporter reporter(flags.reports, inputs);
  const bool colour = reports::WantsColour(STDOUT_FILENO);
  sim::RunInParallel(
      entries.size(), flags.parallel,
      [&](std::size_t index) {
        return RunEntry(entries[index], reporter.simulate_options(), real.get());
      },
      [&](std::size_t index, sim::Outcome outcome) {
        if (outcome.finished) Print(reports::ShowResult(outcome.result, colour));
        reporter.Add(index, std::move(outcome));
      });

  if (flags.arc == "all")
    Print("\n" + reports::ShowReleaseTable(reporter.suite().results, releases::Versions(), colour));
  Print("\n" + reports::ShowSummary(reporter.suite()));
  return reporter.Finish();
}

}  // namespace

Command RunCommand() {
  const auto flags = std::make_shared<RunFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "run",
       .summary = "Run scenarios in virtual time",
       .example = "arcsim run scenarios --seed 7 --set linux.minRunners=5 --json results.json",
       .options = flags->reports.After(
           {{"PATH", "", "Scenario files, and folders to search for them", &flags->paths, true},
            {"--seed", "N", "The seed, in place of each scenario's own", &flags->seed},
            {"--arc", "RELEASE", "The ARC release, or `all`, for variants that name none",
             &flags->arc},
            {"--variant", "NAME", "Only this variant", &flags->selection.variant},
            {"--tag", "TAG", "Only scenarios with this tag; repeat it for any of several",
             &flags->selection.tags},
            {"--filter", "TEXT", "Only scenarios with this in their name or path",
             &flags->selection.text},
            {"--set", "INSTALL.PATH=VALUE", "Override a Helm value of an install; repeatable",
             &flags->overrides},
            {"--parallel", "N", "How many scenarios to run at once (default 1)",
             &flags->parallel}}),
       .run = [flags] { return RunScenarios(*flags); }});
}

}  // namespace arcsim::cli
