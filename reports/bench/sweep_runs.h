#pragma once

#include <map>
#include <set>
#include <string>

#include "reports/bench/bench_results.h"

namespace arcsim::reports {

// A sweep and those of its runs that are done. It is what a shard of `bench` writes, and all that
// is needed to make the results.
struct SweepRuns {
  // Throws InputError.
  static SweepRuns FromJson(const Json& json);
  // Unlike the report's JSON, this keeps a wait that never ended apart from one that is not known.
  Json ToJson() const;

  std::size_t size() const { return blank.settings.size() * seeds; }
  // A setting that lacks a run is left out, and counted as unfinished. Throws InputError if a run
  // found the scenario to be bad input, or had no job to measure, or if an objective names a scale
  // set that had none.
  BenchResults Results() const;

  // The results as they are before any run: the settings have only their values.
  BenchResults blank;
  std::size_t seeds = 1;
  // The swept keys that are the scenario's own settings, and not Helm values.
  std::set<std::string> setting_keys;
  // By position: all of the first setting's seeds, then the second's, and so on.
  std::map<std::size_t, BenchRun> runs;
};

// Throws InputError for an objective that names this scale set, which is not among `known`.
[[noreturn]] void RefuseScaleSet(const std::string& name, const std::set<std::string>& known);

}  // namespace arcsim::reports
