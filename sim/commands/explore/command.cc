#include "sim/commands/explore/command.h"

#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/yaml_writer/yaml_writer.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/output.h"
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
  int parallel = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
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

explore::SearchOptions SearchOptionsOf(const ExploreFlags& flags) {
  if (flags.parallel < 1 || flags.runs == 0U)
    throw InputError("--parallel and --runs must be 1 or more");
  explore::SearchOptions options{.budget = ParseDuration(flags.budget), .threads = flags.parallel};
  if (!flags.budget.empty() && !options.budget)
    throw InputError("--for must be a duration such as 90s or 10m, not " + Quote(flags.budget));
  options.runs =
      flags.runs.value_or(options.budget ? std::numeric_limits<std::size_t>::max() : kDefaultRuns);
  // On a terminal one line is rewritten. In a log, a new line is added now and then.
  options.progress = [live = isatty(STDERR_FILENO) != 0](std::size_t runs, std::size_t causes) {
    if (runs % (live ? 10 : 500) != 0) return;
    PrintError("{} runs; causes of failure: {}{}", runs, causes, live ? "\r" : "\n");
  };
  return options;
}

std::filesystem::path WriteTrial(const ExploreFlags& flags, const std::string& name,
                                 explore::Script script, const std::string& description) {
  script.settings["name"] = fmt::format("{}: {}", Text(script.settings, "name"), name);
  script.settings["description"] = description;
  const std::filesystem::path file =
      std::filesystem::path(flags.out) / (ReplaceAll(name, " ", "-") + ".yaml");
  script.MakePathsRelativeTo(flags.out);
  WriteFile(file, script.ToYaml());
  return file;
}

std::string Describe(const explore::FailedCheck& check) {
  if (check.finding) return check.finding->object + ": " + check.finding->Message();
  if (!check.failure.selection) return check.failure.message;
  return fmt::format("Expected {}, and found {}.", check.failure.expected, check.failure.found);
}

void PrintFailure(const std::string& title, const explore::FailureGroup& group) {
  const std::string recurrence = group.recurred ? fmt::format("; it recurred in {} of {} replays",
                                                              *group.recurred, explore::kReplays)
                                                : "";
  Print("{} ({} run{}{})\n  does not hold: {}\n  {}\n", reports::Printable(title), group.runs,
        group.runs == 1 ? "" : "s", recurrence, group.check.failure.step,
        reports::Printable(Describe(group.check)));
  for (Json fault : group.trial.plan.faults) {
    fault.erase("optional");
    Print("  fault: {}\n", FormatYamlForMessage(fault));
  }
}

int Report(const ExploreFlags& flags, const explore::TrialRunner& runner,
           const explore::SearchResult& found) {
  for (std::size_t i = 0; i < found.groups.size(); ++i) {
    const explore::FailureGroup& group = found.groups[i];
    const auto file = WriteTrial(flags, fmt::format("failure {}", i + 1),
                                 runner.ScriptOf(group.trial), Describe(group.check));
    PrintFailure(file.string(), group);
  }
  for (const explore::FailureGroup& group : found.unconfirmed) PrintFailure("not confirmed", group);
  const auto next =
      std::filesystem::path(flags.out) / fmt::format("failure-{}.yaml", found.groups.size() + 1);
  if (std::filesystem::exists(next)) {
    Print("{} and those after it are left from an earlier search\n",
          reports::Printable(next.string()));
  }
  for (std::size_t i = 0; i < found.internal_errors.size(); ++i) {
    const auto& [trial, what] = found.internal_errors[i];
    const auto file =
        WriteTrial(flags, fmt::format("arcsim bug {}", i + 1), runner.ScriptOf(trial), what);
    Print("{}\n  {}\n", reports::Printable(file.string()), reports::Printable(what));
  }
  Print("{} runs; causes of failure: {}{}\n", found.runs, found.groups.size(),
        found.inconclusive > 0
            ? fmt::format("; runs that could not do one of the scenario's steps: {}",
                          found.inconclusive)
            : "");
  return !found.internal_errors.empty() ? kExitInternalError
         : found.groups.empty()         ? kExitPassed
                                        : kExitFailed;
}

// Refuses a folder that cannot be written, or in which a result could replace an input.
void PrepareOutFolder(const ExploreFlags& flags, Strings inputs) {
  std::error_code unknown;
  std::filesystem::create_directories(flags.out, unknown);
  inputs.push_back(flags.scenario);
  std::ranges::move(FilesOf(flags.exec), std::back_inserter(inputs));
  for (const auto& entry : std::filesystem::directory_iterator(flags.out, unknown)) {
    const std::string name = entry.path().stem();
    const std::size_t dash = name.rfind('-');
    if (entry.path().extension() == ".yaml" &&
        IsOneOf(name.substr(0, dash), {"failure", "arcsim-bug"}) && ParseInt(name.substr(dash + 1)))
      RequireDistinctFiles({entry.path()}, inputs);
  }
  const OutputFile probe(std::filesystem::path(flags.out) / "failure-1.yaml");
}

int Explore(const ExploreFlags& flags) {
  explore::SearchOptions options = SearchOptionsOf(flags);
  const Strings kinds = KindsOf(flags);
  const exec::ArcUnderTest arc(flags.exec);
  options.repeatable = !arc.has_binaries();
  if (!arc.fallback_note().empty()) PrintError("arcsim: {}\n", arc.fallback_note());
  const sim::Player player = [&](const sim::Scenario& scenario, sim::SimulateOptions wanted) {
    wanted.interrupted = options.interrupted;
    return arc.Play(scenario, wanted);
  };
  sim::LoadOptions load_options = arc.Adjust({});
  if (!load_options.any_version) sim::RequireRelease("--arc", flags.arc);
  if (!flags.arc.empty()) load_options.releases = {flags.arc};
  explore::Script script = explore::Script::Read(flags.scenario, flags.variant, load_options);
  if (flags.seed) script.settings["seed"] = *flags.seed;
  sim::FileCache files;
  script.Load(files);
  PrepareOutFolder(flags, files.inputs());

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
  const int status = Report(flags, runner, explore::Search(trial_of, play, options));
  if (!*options.interrupted) return status;
  Print("interrupted, so what was found may not be shrunk\n");
  return kExitInterrupted;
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
            {"--parallel", "N", "How many runs at once (default: all cores)", &flags->parallel}},
       .run = [flags] { return Explore(*flags); }});
}

}  // namespace arcsim::cli
