#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "reports/suite_results.h"
#include "sim/commands/common/command.h"
#include "sim/scenario/simulate.h"

namespace arcsim::cli {

// The paths that reports are asked for at. Those that are not wanted are empty.
struct ReportFlags {
  std::string json;
  std::string junit;
  std::string html;
  std::string trace;

  // A command's own options, and after them the flags that fill this in.
  std::vector<Option> After(std::vector<Option> options);
};

// Takes the outcomes of a command's scenarios to the report files and to GitHub Actions. Once there
// is one, Ctrl-C stops the scenarios and not the process. What the terminal shows is up to the
// caller.
class Reporter {
 public:
  // Opens every file. Throws InputError for a path that cannot be written, or is one of `inputs`.
  Reporter(const ReportFlags& flags, const Strings& inputs);

  // What to give Simulate, so that it keeps what the reports need and stops at Ctrl-C.
  const sim::SimulateOptions& simulate_options() const { return simulate_options_; }

  // Call it once for each index from 0, one call at a time but in any order.
  void Add(std::size_t index, sim::Outcome outcome);
  void SetInstallList(reports::InstallList list) { suite_.install_list = std::move(list); }
  // Call it before reading simulate_options.
  void SetShard(reports::Shard shard);
  // In the order of their indexes.
  const reports::SuiteResults& suite() const { return suite_; }

  // Writes the reports, and gives the exit status that the results call for.
  int Finish();

 private:
  void Append(sim::Outcome outcome);

  std::unique_ptr<OutputFile> json_;
  std::unique_ptr<OutputFile> junit_;
  std::unique_ptr<OutputFile> html_;
  std::unique_ptr<OutputFile> trace_;
  sim::SimulateOptions simulate_options_;
  // Outcomes that came before their turn.
  std::map<std::size_t, sim::Outcome> early_;
  std::size_t next_index_ = 0;
  reports::SuiteResults suite_;
};

}  // namespace arcsim::cli
