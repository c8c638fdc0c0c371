#include "sim/commands/common/exploration_output.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"
#include "sim/commands/common/command.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/output.h"

namespace arcsim::cli {

ExplorationOutput::ExplorationOutput(std::string folder, const std::string& json,
                                     const Strings& inputs)
    : folder_(std::move(folder)) {
  std::error_code unknown;
  std::filesystem::create_directories(folder_, unknown);
  for (const auto& entry : std::filesystem::directory_iterator(folder_, unknown)) {
    const std::string name = entry.path().stem();
    const std::size_t dash = name.rfind('-');
    if (entry.path().extension() == ".yaml" &&
        IsOneOf(name.substr(0, dash), {"failure", "arcsim-bug"}) && ParseInt(name.substr(dash + 1)))
      RequireDistinctFiles({entry.path()}, inputs);
  }
  const OutputFile probe(folder_ / "failure-1.yaml");
  RequireDistinctFiles({json}, inputs);
  json_ = OpenIfNamed(json);
}

void ExplorationOutput::WriteAndPrint(const reports::Exploration& found, const std::string& title,
                                      const reports::ExploredFailure& failure) const {
  const std::filesystem::path file = folder_ / (ReplaceAll(title, " ", "-") + ".yaml");
  WriteFile(file, fmt::format("name: {}\n{}", Dump(fmt::format("{}: {}", found.name, title)),
                              failure.scenario));
  Print("{}", reports::ShowExploredFailure(file, failure));
}

int ExplorationOutput::Finish(const reports::Exploration& found, const Json& shard) {
  for (std::size_t i = 0; i < found.failures.size(); ++i)
    WriteAndPrint(found, fmt::format("failure {}", i + 1), found.failures[i]);
  for (const reports::ExploredFailure& failure : found.unconfirmed)
    Print("{}", reports::ShowExploredFailure("not confirmed", failure));
  const auto next = folder_ / fmt::format("failure-{}.yaml", found.failures.size() + 1);
  if (std::filesystem::exists(next))
    Print("{} and those after it are left from an earlier search\n",
          reports::Printable(next.string()));
  for (std::size_t i = 0; i < found.internal_errors.size(); ++i)
    WriteAndPrint(found, fmt::format("arcsim bug {}", i + 1), found.internal_errors[i]);
  Print("{}", reports::ShowSummary(found));
  if (json_ != nullptr) {
    Json json = found.ToJson();
    if (!shard.is_null()) json["shard"] = shard;
    json_->Write(DumpIndented(json) + '\n');
    json_->Commit();
  }
  if (found.interrupted) return kExitInterrupted;
  if (!found.internal_errors.empty()) return kExitInternalError;
  return found.failures.empty() ? kExitPassed : kExitFailed;
}

}  // namespace arcsim::cli
