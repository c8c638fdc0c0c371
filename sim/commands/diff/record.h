#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/commands/diff/run_summary.h"

namespace arcsim::diff {

// What real binaries did in some runs, kept so that the model can be held to it without them.
class Record {
 public:
  // Throws InputError.
  static Record Read(const std::string& path);
  // The part of a summary that a record keeps: the verdict, and the objects that ARC wrote.
  static RunSummary Reduce(RunSummary summary);

  void Add(const RunSummary& summary);
  // What was recorded for the same scenario name, variant, release and seed as `run`.
  std::optional<RunSummary> Find(const reports::ScenarioResult& run) const;

  // JSON lines. An object that several runs share is written once.
  std::string ToText() const;

 private:
  // By the JSON text of what identifies the run.
  std::map<std::string, RunSummary> runs_;
};

}  // namespace arcsim::diff
