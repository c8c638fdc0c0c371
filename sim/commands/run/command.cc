#include "sim/commands/run/command.h"

#include <unistd.h>

#include "controller/releases/release_name.h"
#include "reports/run_account.h"
#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/parallel_flag.h"
#include "sim/commands/common/progress.h"
#include "sim/commands/common/reporter.h"
#include "sim/commands/common/shard_flag.h"
#include "sim/scenario/parallel.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

struct RunFlags {
  Strings paths;
  sim::Selection selection;
  LoadFlags load;
  int parallel = 1;
  bool verbose = false;
  ShardFlag shard;
  ReportFlags reports;
  exec::Options exec;
};

sim::Outcome RunEntry(const sim::Entry& entry, const sim::SimulateOptions& options,
                      const sim::Player& play) {
  const auto* scenario = std::get_if<sim::Scenario>(&entry);
  if (scenario == nullptr) return {std::get<reports::ScenarioResult>(entry)};
  if (scenario->CanFail()) return play(*scenario, options);
  return {sim::CannotFailResult(*scenario)};
}

// A version with a suffix goes in the column of its release.
std::string ReleaseTable(std::vector<reports::ScenarioResult> results, bool colour) {
  for (reports::ScenarioResult& result : results) result.arc = releases::WithoutSuffix(result.arc);
  return reports::ShowReleaseTable(results, releases::Versions(), colour);
}

// With --shard, drops the entries of the other shards.
std::optional<reports::Shard> KeepShard(const RunFlags& flags, const Strings& inputs,
                                        std::vector<sim::Entry>& entries) {
  if (flags.shard.text.empty()) return std::nullopt;
  Json work = {{"set", flags.load.overrides}};
  for (const sim::Entry& entry : entries) {
    const auto* scenario = std::get_if<sim::Scenario>(&entry);
    const reports::ScenarioResult blank = scenario != nullptr
                                              ? sim::BlankResult(*scenario)
                                              : std::get<reports::ScenarioResult>(entry);
    work["scenarios"].push_back(Strings{blank.Title(), blank.arc, std::to_string(blank.seed)});
  }
  reports::Shard shard = *flags.shard.Read("run", work, inputs);
  shard.total = entries.size();
  std::vector<sim::Entry> own;
  for (const std::size_t position : shard.PositionsIn(entries.size()))
    own.push_back(std::move(entries[position]));
  entries = std::move(own);
  return shard;
}

int RunScenarios(const RunFlags& flags) {
  CheckParallelFlag(flags.parallel);
  const exec::TestedArc arc(flags.exec);
  Strings inputs = FilesOf(flags.exec);
  std::vector<sim::Entry> entries =
      sim::LoadSuite(flags.paths, flags.selection, flags.load.LaidOver(arc.Adjust({})), &inputs);
  const std::optional<reports::Shard> shard = KeepShard(flags, inputs, entries);
  FlagWarnings warnings;
  for (const sim::Entry& entry : entries) {
    if (const auto* scenario = std::get_if<sim::Scenario>(&entry)) warnings.Print(*scenario);
  }
  Reporter reporter(flags.reports, inputs);
  if (shard) reporter.SetShard(*shard);
  sim::SimulateOptions options = reporter.simulate_options();
  options.keep_account = flags.verbose;
  options.keep_finding_history = options.keep_finding_history || flags.verbose;
  const bool colour = reports::WantsColour(STDOUT_FILENO);
  Progress progress;
  const sim::Player play = progress.Watching(std::bind_front(&exec::TestedArc::Play, &arc));
  sim::RunInParallel(
      entries.size(), flags.parallel,
      [&](std::size_t index) { return RunEntry(entries[index], options, play); },
      [&](std::size_t index, sim::Outcome outcome) {
        if (outcome.finished) Print("{}", reports::ShowResult(outcome.result, colour));
        if (flags.verbose && outcome.result.played)
          Print("{}{}", reports::ShowFindingHistory(outcome.result.finding_history),
                outcome.account);
        reporter.Add(index, std::move(outcome));
      });

  if (flags.load.arc == "all") Print("\n{}", ReleaseTable(reporter.suite().results, colour));
  Print("\n{}", reports::ShowSummary(reporter.suite()));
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
            {"--seed", "N", "The seed, in place of each scenario's own", &flags->load.seed},
            {"--arc", "RELEASE", "The ARC release, `latest` or `all`, for variants that name none",
             &flags->load.arc},
            {"--variant", "NAME", "Only this variant", &flags->selection.variant},
            {"--tag", "TAG", "Only scenarios with this tag; repeat it for any of several",
             &flags->selection.tags},
            {"--filter", "TEXT", "Only scenarios with this in their name or path",
             &flags->selection.text},
            {"--set", "INSTALL.PATH=VALUE", "Override a Helm value of an install; repeatable",
             &flags->load.overrides},
            {"--verbose", "", "Also print every finding with its times, and an account of the run",
             &flags->verbose},
            flags->shard.AsOption(),
            {"--parallel", "N", "How many scenarios to run at once (default 1)",
             &flags->parallel}}),
       .run = [flags] { return RunScenarios(*flags); }});
}

}  // namespace arcsim::cli
