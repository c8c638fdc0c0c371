#pragma once

#include <memory>
#include <string>

#include "core/base/files.h"
#include "reports/bench/sweep_runs.h"
#include "reports/shard.h"

namespace arcsim::cli {

// Where `bench`, or `merge` for its shards, puts the results. A path that is not wanted is empty.
class BenchOutput {
 public:
  // Throws InputError for a path that cannot be written, or is one of `inputs`.
  BenchOutput(const std::string& json, const std::string& csv, const std::string& html,
              const Strings& inputs);

  // Prints the results, writes the files, and gives the exit status.
  int Finish(const reports::SweepRuns& sweep);
  // A shard has too few runs for an answer, so it only writes them to the JSON file.
  int FinishShard(const reports::SweepRuns& sweep, const reports::Shard& shard);

 private:
  std::unique_ptr<OutputFile> json_;
  std::unique_ptr<OutputFile> csv_;
  std::unique_ptr<OutputFile> html_;
};

}  // namespace arcsim::cli
