#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "reports/json_report.h"
#include "reports/terminal.h"
#include "sim/cli/commands.h"
#include "sim/scenario/simulate.h"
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
  std::string json_file;
  std::string trace_file;
};

sim::LoadOptions LoadOptionsOf(const RunFlags& flags) {
  sim::LoadOptions options{.seed = flags.seed};
  if (flags.arc == "all") {
    options.releases = releases::Versions();
  } else if (releases::IsKnownVersion(flags.arc)) {
    options.releases = {flags.arc};
  } else if (!flags.arc.empty()) {
    throw InputError(fmt::format("--arc: unknown release {}; expected all or one of {}", Quote(flags.arc),
                                 Join(releases::Versions(), ", ")));
  }
  for (const std::string& text : flags.overrides) options.overrides.push_back(sim::ValueOverride::ParseFlag(text));
  return options;
}

std::unique_ptr<OutputFile> OpenIfNamed(const std::string& path) {
  return path.empty() ? nullptr : std::make_unique<OutputFile>(path);
}

sim::Outcome RunEntry(const sim::Entry& entry, bool keep_trace) {
  const auto* scenario = std::get_if<sim::Scenario>(&entry);
  if (scenario == nullptr) return {std::get<reports::ScenarioResult>(entry)};
  if (scenario->CanFail()) return sim::Simulate(*scenario, keep_trace);
  reports::ScenarioResult refusal = sim::BlankResult(*scenario);
  refusal.verdict = reports::Verdict::kInvalid;
  refusal.failures.push_back(
      {.location = scenario->steps.empty() ? Location{scenario->file, 1} : scenario->steps.back().location,
       .message = "this scenario cannot fail: it has no `expect`, `always` or `error`"});
  return {refusal};
}

void Print(const std::string& text) {
  fmt::print("{}", text);
  static_cast<void>(std::fflush(stdout));
}

int ExitStatusOf(const std::vector<reports::ScenarioResult>& results) {
  int status = kExitPassed;
  for (const reports::ScenarioResult& result : results) {
    if (result.verdict == reports::Verdict::kFailed) status = std::max(status, kExitFailed);
    if (result.verdict == reports::Verdict::kInvalid) status = std::max(status, kExitBadInput);
    if (result.internal_error) status = kExitInternalError;
  }
  return status;
}

int RunScenarios(const RunFlags& flags) {
  if (flags.parallel < 1) throw InputError("--parallel must be 1 or more");
  const std::vector<sim::Entry> entries = sim::LoadSuite(flags.paths, flags.selection, LoadOptionsOf(flags));
  const auto json_file = OpenIfNamed(flags.json_file);
  const auto trace_file = OpenIfNamed(flags.trace_file);
  const bool colour = reports::WantsColour(STDOUT_FILENO);

  std::vector<reports::ScenarioResult> results(entries.size());
  // Traces are written in the suite's order, whichever scenario ends first.
  std::map<std::size_t, std::string> waiting_traces;
  std::size_t traces_written = 0;
  sim::RunInParallel(
      entries.size(), flags.parallel,
      [&](std::size_t index) { return RunEntry(entries[index], trace_file != nullptr); },
      [&](std::size_t index, sim::Outcome outcome) {
        Print(reports::ShowResult(outcome.result, colour));
        results[index] = std::move(outcome.result);
        if (trace_file == nullptr) return;
        waiting_traces[index] = std::move(outcome.trace);
        for (; waiting_traces.contains(traces_written); ++traces_written) {
          trace_file->Write(waiting_traces.extract(traces_written).mapped());
        }
      });

  if (flags.arc == "all") Print("\n" + reports::ShowReleaseTable(results, releases::Versions(), colour));
  Print("\n" + reports::ShowSummary(results));
  if (trace_file != nullptr) trace_file->Commit();
  if (json_file != nullptr) {
    json_file->Write(reports::JsonReport(results));
    json_file->Commit();
  }
  return ExitStatusOf(results);
}

}  // namespace

Command RunCommand() {
  const auto flags = std::make_shared<RunFlags>();
  return {
      .name = "run",
      .summary = "Run scenarios in virtual time",
      .example = "arcsim run scenarios --seed 7 --set linux.minRunners=5 --json results.json",
      .options =
          {{"PATH", "", "Scenario files, and folders to search for them", &flags->paths, true},
           {"--seed", "N", "The seed, in place of each scenario's own", &flags->seed},
           {"--arc", "RELEASE", "The ARC release, or `all`, for variants that name none", &flags->arc},
           {"--variant", "NAME", "Only this variant", &flags->selection.variant},
           {"--tag", "TAG", "Only scenarios with this tag; repeat it for any of several", &flags->selection.tags},
           {"--filter", "TEXT", "Only scenarios with this in their name or path", &flags->selection.text},
           {"--set", "INSTALL.PATH=VALUE", "Override a Helm value of an install; repeatable", &flags->overrides},
           {"--parallel", "N", "How many scenarios to run at once (default 1)", &flags->parallel},
           {"--json", "FILE", "Write the results as JSON", &flags->json_file},
           {"--trace", "FILE", "Write everything that happened, as JSON lines", &flags->trace_file}},
      .run = [flags] { return RunScenarios(*flags); }};
}

}  // namespace arcsim::cli
