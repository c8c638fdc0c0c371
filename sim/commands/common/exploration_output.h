#pragma once

#include <memory>
#include <string>

#include "core/base/files.h"
#include "reports/exploration.h"

namespace arcsim::cli {

// Where `explore`, or `merge` for its shards, puts what was found.
class ExplorationOutput {
 public:
  // Throws InputError if the folder or `json` cannot be written, or a result could replace an
  // input.
  ExplorationOutput(std::string folder, const std::string& json, const Strings& inputs);

  // Writes a scenario for each failure, prints them, and gives the exit status. `shard` goes into
  // the JSON unless it is null.
  int Finish(const reports::Exploration& found, const Json& shard = nullptr);

 private:
  void WriteAndPrint(const reports::Exploration& found, const std::string& title,
                     const reports::ExploredFailure& failure) const;

  std::filesystem::path folder_;
  std::unique_ptr<OutputFile> json_;
};

}  // namespace arcsim::cli
