#include "sim/commands/explore/command.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/exploration_output.h"
#include "sim/commands/common/output.h"
#include "sim/commands/common/parallel_flag.h"
#include "sim/commands/common/progress.h"
#include "sim/commands/common/shard_flag.h"
#include "sim/commands/explore/search.h"

namespace arcsim::cli {
namespace {

constexpr std::size_t kDefaultRuns = 1000;

struct ExploreFlags {
  std::string scenario;
  std::string out;
  std::optional<std::uint64_t> runs;
  std::string budget;
  std::string faults;
  std::string variant;
  std::string arc;
  std::optional<std::uint64_t> seed;
  int parallel = CoreCount();
  ShardFlag shard;
  std::string json;
  exec::Options exec;
};

Strings KindsOf(const ExploreFlags& flags) {
  const Strings& known = explore::FaultKinds();
  const Strings kinds = Split(flags.faults, ',');
  for (const std::string& kind : kinds) {
    if (std::ranges::count(known, kind) > 0) continue;
    throw InputError(
        fmt::format("--faults: unknown kind {}{}", Quote(kind), Suggestion(kind, known)));
  }
  return kinds.empty() ? known : kinds;
}

// A terminal gets one line that changes, and a log a new line now and then.
void ShowSearchProgress(std::size_t runs, std::size_t causes) {
  if (runs % 10 != 0) return;
  const std::string line = fmt::format("{} runs; causes of failure: {}", runs, causes);
  if (CanShowStatusLine()) {
    ShowStatusLine(line);
  } else if (runs % 500 == 0) {
    PrintError("{}\n", line);
  }
}

explore::SearchOptions SearchOptionsOf(const ExploreFlags& flags) {
  if (flags.parallel < 1 || flags.runs == 0U)
    throw InputError("--parallel and --runs must be 1 or more");
  explore::SearchOptions options{.budget = ParseDuration(flags.budget), .threads = flags.parallel};
  if (!flags.budget.empty() && !options.budget)
    throw InputError("--for must be a duration such as 90s or 10m, not " + Quote(flags.budget));
  options.runs =
      flags.runs.value_or(options.budget ? std::numeric_limits<std::size_t>::max() : kDefaultRuns);
  options.progress = ShowSearchProgress;
  return options;
}

std::string Describe(const explore::FailedCheck& check) {
  if (check.finding) return check.finding->object + ": " + check.finding->Message();
  if (!check.failure.selection) return check.failure.message;
  return fmt::format("Expected {}, and found {}.", check.failure.expected, check.failure.found);
}

reports::Exploration ExplorationOf(const ExploreFlags& flags, const explore::TrialRunner& runner,
                                   const explore::SearchResult& found) {
  const auto with_scenario = [&](reports::ExploredFailure failure, const explore::Trial& trial) {
    explore::Script script = runner.ScriptOf(trial);
    script.settings.erase("name");
    script.settings["description"] = failure.description;
    script.MakePathsRelativeTo(flags.out);
    failure.scenario = script.ToYaml();
    for (Json fault : trial.plan.faults) {
      fault.erase("optional");
      failure.faults.push_back(FormatYamlForMessage(fault));
    }
    return failure;
  };
  const auto failure_of = [&](const explore::FailureGroup& group) {
    return with_scenario({.signature = group.check.signature,
                          .first_run = group.first_run,
                          .runs = group.runs,
                          .step = group.check.failure.step,
                          .description = Describe(group.check),
                          .recurred = group.recurred,
                          .replays = explore::kReplays},
                         group.trial);
  };
  reports::Exploration exploration{.runs = found.runs, .inconclusive = found.inconclusive};
  std::ranges::transform(found.groups, std::back_inserter(exploration.failures), failure_of);
  std::ranges::transform(found.unconfirmed, std::back_inserter(exploration.unconfirmed),
                         failure_of);
  for (const explore::InternalError& error : found.internal_errors)
    exploration.internal_errors.push_back(
        with_scenario({.first_run = error.run, .description = error.what}, error.trial));
  return exploration;
}

int Explore(const ExploreFlags& flags) {
  explore::SearchOptions options = SearchOptionsOf(flags);
  const Strings kinds = KindsOf(flags);
  const exec::TestedArc arc(flags.exec);
  options.repeatable = !arc.has_binaries();
  PrintFallbackNote(arc);
  Progress progress;
  const sim::Player player =
      progress.Watching([&](const sim::Scenario& scenario, sim::SimulateOptions wanted) {
        wanted.interrupted = options.interrupted;
        return arc.Play(scenario, wanted);
      });
  sim::LoadOptions load_options = arc.Adjust({});
  if (!load_options.any_version) sim::RequireRelease("--arc", flags.arc);
  if (!flags.arc.empty()) load_options.releases = {flags.arc};
  explore::Script script = explore::Script::Read(flags.scenario, flags.variant, load_options);
  if (flags.seed) script.settings["seed"] = *flags.seed;
  sim::FileCache files;
  script.Load(files);
  Strings inputs = files.inputs();
  inputs.push_back(flags.scenario);
  std::ranges::move(FilesOf(flags.exec), std::back_inserter(inputs));
  const auto shard = flags.shard.Read("explore",
                                      {{"settings", script.settings},
                                       {"variant", flags.variant},
                                       {"faults", kinds},
                                       {"runs", std::to_string(options.runs)},
                                       {"out", flags.out}},
                                      inputs);
  options.shard = shard.value_or(reports::Shard());
  ExplorationOutput output(flags.out, flags.json, inputs);

  options.interrupted = &CatchCtrlC();
  const explore::Baseline baseline(script, files, player);
  if (*options.interrupted) {
    Print("0 runs; interrupted before the search began\n");
    return kExitInterrupted;
  }
  Print("{}", reports::ShowRealParts(baseline.result().real));
  Print("{}", reports::ShowRemarks(baseline.result()));
  if (baseline.result().verdict == reports::Verdict::kInvalid && !baseline.result().real.empty()) {
    Print("{}", reports::ShowFailure(baseline.result().failures.front()));
  }
  if (baseline.result().verdict != reports::Verdict::kPassed) {
    Print(
        "{} does not pass without faults, so there is nothing to compare with; `arcsim run` says "
        "why\n",
        reports::Printable(flags.scenario));
    return baseline.result().verdict == reports::Verdict::kInvalid ? kExitBadInput : kExitFailed;
  }
  const explore::Planner planner(baseline.targets(), kinds, Int(script.settings, "seed"));
  PrintError(
      "It passes without faults. There are {} systematic runs, which take turns with random "
      "ones.\n",
      planner.systematic_runs());
  explore::TrialRunner runner(baseline, files, player);
  const auto trial_of = [&](std::size_t run) {
    return explore::Trial{script, planner.PlanOf(run)};
  };
  const auto play = [&](const explore::Trial& trial) { return runner.Play(trial); };
  reports::Exploration found =
      ExplorationOf(flags, runner, explore::Search(trial_of, play, options));
  found.name = Text(script.settings, "name");
  found.interrupted = *options.interrupted;
  return output.Finish(found, shard ? shard->ToJson() : Json());
}

}  // namespace

Command ExploreCommand() {
  const auto flags = std::make_shared<ExploreFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "explore",
       .summary = "Search seeds and faults for a failure, and shrink it to a scenario",
       .example = "arcsim explore scenarios/scaling/min-runners.yaml --runs 2000 --out found",
       .options =
           {{"SCENARIO", "", "A scenario that passes without faults", &flags->scenario, true},
            {"--out", "DIR", "Where to write a scenario for each cause of failure", &flags->out,
             true},
            {"--runs", "N", "How many runs (default 1000, or no limit with --for)", &flags->runs},
            {"--for", "DURATION", "Start no run after this much wall time", &flags->budget},
            {"--faults", "KINDS", "Only these, with commas: " + Join(explore::FaultKinds(), ", "),
             &flags->faults},
            {"--variant", "NAME", "The variant to explore (default: the first)", &flags->variant},
            {"--arc", "RELEASE", "The ARC release, unless the variant names one", &flags->arc},
            {"--seed", "N", "The seed of the search, in place of the scenario's", &flags->seed},
            {"--json", "FILE", "Write what was found as JSON", &flags->json},
            flags->shard.AsOption(),
            {"--parallel", "N", "How many runs at once (default: all cores)", &flags->parallel}},
       .run = [flags] { return Explore(*flags); }});
}

}  // namespace arcsim::cli
