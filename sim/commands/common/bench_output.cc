#include "sim/commands/common/bench_output.h"

#include "reports/bench/formats.h"
#include "sim/commands/common/command.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/output.h"

namespace arcsim::cli {
namespace {

int ExitStatusOf(const reports::BenchResults& results) {
  if (results.unfinished > 0) return kExitInterrupted;
  bool any_run_failed = false;
  for (const reports::Setting& setting : results.settings) {
    any_run_failed = any_run_failed || setting.FirstFailedRun() != nullptr;
    for (const reports::BenchRun& run : setting.runs) {
      if (run.result.internal_error) return kExitInternalError;
    }
  }
  const bool failed = results.objectives.empty() ? any_run_failed : results.Cheapest() == nullptr;
  return failed ? kExitFailed : kExitPassed;
}

}  // namespace

BenchOutput::BenchOutput(const std::string& json, const std::string& csv, const std::string& html,
                         const Strings& inputs) {
  RequireDistinctFiles({json, csv, html}, inputs);
  json_ = OpenIfNamed(json);
  csv_ = OpenIfNamed(csv);
  html_ = OpenIfNamed(html);
}

int BenchOutput::Finish(const reports::SweepRuns& sweep) {
  const reports::BenchResults results = sweep.Results();
  Print("{}", reports::BenchText(results));
  for (const auto& [file, format] :
       {std::pair{json_.get(), &reports::BenchJson}, std::pair{csv_.get(), &reports::BenchCsv},
        std::pair{html_.get(), &reports::BenchHtml}}) {
    if (file == nullptr) continue;
    file->Write(format(results));
    file->Commit();
  }
  return ExitStatusOf(results);
}

int BenchOutput::FinishShard(const reports::SweepRuns& sweep, const reports::Shard& shard) {
  Json json = sweep.ToJson();
  json["shard"] = shard.ToJson();
  json_->Write(Dump(json) + '\n');
  json_->Commit();
  Print("shard {} has done {} of the sweep's {} runs; `arcsim merge` gives the answer\n",
        shard.ToString(), sweep.runs.size(), sweep.size());
  return sweep.runs.size() < shard.PositionsIn(sweep.size()).size() ? kExitInterrupted
                                                                    : kExitPassed;
}

}  // namespace arcsim::cli
