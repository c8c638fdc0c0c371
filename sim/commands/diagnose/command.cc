#include "sim/commands/diagnose/command.h"

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/output.h"
#include "sim/commands/diagnose/reproduction.h"
#include "sim/dump/diagnose.h"
#include "sim/dump/kinds.h"
#include "sim/dump/read.h"

namespace arcsim::cli {
namespace {

struct DiagnoseFlags {
  Strings files;
  Strings logs;
  std::string now;
  std::string json;
  std::string out;
};

dump::DiagnoseOptions ReadNowFlag(const std::string& flag) {
  if (flag.empty())
    return {.now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
  const std::optional<Time> now = ParseTime(flag);
  // Time holds the years up to 2262, and ages are differences.
  if (!now || *now < Time() || *now > Time() + 24h * 365 * 250) {
    throw InputError(
        fmt::format("--now must be a time such as 2026-01-01T12:00:00Z, not {}", Quote(flag)));
  }
  return {.now = *now, .taken_now = true};
}

std::vector<dump::InputFile> ReadInputs(const DiagnoseFlags& flags) {
  std::vector<dump::InputFile> inputs;
  for (const Strings* paths : {&flags.files, &flags.logs}) {
    for (const std::string& path : *paths) {
      const bool is_stdin = path == "-";
      inputs.push_back({.name = is_stdin ? "standard input" : path,
                        .bytes = ReadFile(is_stdin ? "/dev/stdin" : path),
                        .is_log = paths == &flags.logs});
    }
  }
  return inputs;
}

int DiagnoseDump(const DiagnoseFlags& flags) {
  const dump::DiagnoseOptions options = ReadNowFlag(flags.now);
  Strings inputs = flags.files;
  inputs.insert(inputs.end(), flags.logs.begin(), flags.logs.end());
  RequireDistinctFiles({flags.json, flags.out}, inputs);
  const std::unique_ptr<OutputFile> json = OpenIfNamed(flags.json);
  const std::unique_ptr<OutputFile> out = OpenIfNamed(flags.out);

  const dump::ClusterDump cluster = dump::ReadDump(ReadInputs(flags));
  reports::DumpReport report = dump::Diagnose(cluster, options);
  // The findings come first, so that they are not lost if no scenario can be made.
  Print("{}", reports::ShowDumpReport(report));
  if (out != nullptr) {
    diagnose::Reproduction made = diagnose::Reproduce(cluster, report, flags.out);
    out->Write(made.yaml);
    out->Commit();
    report.scenario = std::move(made.outcome);
    Print("{}", reports::ShowWrittenScenario(report));
  }
  if (json != nullptr) {
    json->Write(DumpIndented(reports::ToJson(report)) + '\n');
    json->Commit();
  }
  return report.findings.empty() ? kExitPassed : kExitFailed;
}

}  // namespace

Command DiagnoseCommand() {
  const auto flags = std::make_shared<DiagnoseFlags>();
  return {.name = "diagnose",
          .summary = "Say why a real cluster is stuck, from what kubectl prints of it",
          .example = fmt::format("{}\n  {}\n  arcsim diagnose dump.yaml arc.log",
                                 dump::GetCommand(), dump::LogsCommand()),
          .options = {{"FILE", "",
                       "The output of `kubectl get -o yaml` or `-o json`, or of `kubectl logs`; - "
                       "is standard input",
                       &flags->files, true},
                      {"--logs", "FILE", "A log that is not recognised as one; repeatable",
                       &flags->logs},
                      {"--now", "TIME",
                       "When the dump was taken, which ages count from (default: the present)",
                       &flags->now},
                      {"--json", "FILE", "Also write the report as JSON", &flags->json},
                      {"--out", "FILE",
                       "Write a scenario that installs the same, without credentials or your names",
                       &flags->out}},
          .run = [flags] { return DiagnoseDump(*flags); }};
}

}  // namespace arcsim::cli
