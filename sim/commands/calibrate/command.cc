#include "sim/commands/calibrate/command.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/commands/calibrate/calibrate.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/output.h"
#include "sim/dump/read.h"
#include "sim/scenario/setting_override.h"

namespace arcsim::cli {
namespace {

struct CalibrateFlags {
  std::string file;
  Strings dumps;
  LoadFlags load;
  std::string variant;
  int fit_jobs = static_cast<int>(calibrate::Options().most_fitted_jobs);
  std::string json;
};

sim::Scenario LoadOneScenario(const CalibrateFlags& flags, Strings& inputs) {
  if (std::error_code unknown; std::filesystem::is_directory(flags.file, unknown))
    throw InputError({flags.file}, "is a folder, and `calibrate` takes one scenario's file");
  if (flags.load.arc == "all")
    throw InputError("--arc must be the one release that the history had");
  std::vector<sim::Entry> entries =
      sim::LoadSuite({flags.file}, {.variant = flags.variant}, flags.load.LaidOver({}), &inputs);
  Strings variants;
  variants.reserve(entries.size());
  for (const sim::Entry& entry : entries) variants.push_back(RequireScenario(entry).variant);
  if (variants.size() > 1) {
    throw InputError({flags.file},
                     "choose with --variant the one that the history had: " + Join(variants, ", "));
  }
  return RequireScenario(std::move(entries.front()));
}

Json WrittenTimings(const sim::Scenario& scenario) {
  const sim::Node root = sim::ParseScenarioText(ReadFile(scenario.file), scenario.file);
  std::optional<sim::Node> variant;
  if (!scenario.variant.empty()) variant = root.Require("variants").Require(scenario.variant);
  return sim::WrittenSection("timings", root, variant);
}

dump::ClusterDump ReadDumpFiles(const Strings& paths) {
  std::vector<dump::InputFile> files;
  for (const std::string& path : paths) files.push_back({path, ReadFile(path)});
  return dump::ReadDump(std::move(files), "calibrate");
}

void ShowRound(int done, int total) {
  ShowStatusLine(done < total ? fmt::format("round {} of {}", done, total) : "");
}

int CalibrateScenario(const CalibrateFlags& flags) {
  if (flags.fit_jobs < 20) throw InputError("--fit-jobs must be 20 or more");
  Strings inputs = flags.dumps;
  sim::Scenario scenario = LoadOneScenario(flags, inputs);
  FlagWarnings().Print(scenario);
  RequireDistinctFiles({flags.json}, inputs);
  const std::unique_ptr<OutputFile> json = OpenIfNamed(flags.json);
  calibrate::Options options{.written_timings = WrittenTimings(scenario),
                             .most_fitted_jobs = static_cast<std::size_t>(flags.fit_jobs)};
  if (!flags.dumps.empty()) options.dump = ReadDumpFiles(flags.dumps);
  if (CanShowStatusLine()) options.progress = ShowRound;

  const reports::Calibration calibration = calibrate::Calibrate(std::move(scenario), options);
  Print("{}", reports::ShowCalibration(calibration));
  if (json != nullptr) {
    json->Write(DumpIndented(ToJson(calibration)) + '\n');
    json->Commit();
  }
  return kExitPassed;
}

}  // namespace

Command CalibrateCommand() {
  const auto flags = std::make_shared<CalibrateFlags>();
  return {
      .name = "calibrate",
      .summary = "Work out a scenario's timings from your job history, and a dump of your cluster",
      .example =
          "kubectl get pods,nodes,events -A -o yaml > dump.yaml\n"
          "  arcsim calibrate history.yaml dump.yaml",
      .options =
          {{"SCENARIO", "", "A scenario that replays your history with `jobs: {trace: FILE}`",
            &flags->file, true},
           {"DUMP", "", "What kubectl printed of runner pods, nodes and Events, if you have it",
            &flags->dumps},
           {"--fit-jobs", "N",
            "Fit on the first two thirds of the jobs, but no more than this many (default 1000)",
            &flags->fit_jobs},
           {"--variant", "NAME", "The variant that the history had", &flags->variant},
           {"--set", "INSTALL.PATH=VALUE", "Override a Helm value of an install; repeatable",
            &flags->load.overrides},
           {"--arc", "RELEASE", "The release of ARC that the history had", &flags->load.arc},
           {"--seed", "N", "In place of the scenario's own", &flags->load.seed},
           {"--json", "FILE", "Also write the result as JSON", &flags->json}},
      .run = [flags] { return CalibrateScenario(*flags); }};
}

}  // namespace arcsim::cli
