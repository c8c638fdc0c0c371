#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/scenario/suite.h"

namespace arcsim::cli {

// The flags that change every scenario of a suite: --seed, --arc and --set.
struct LoadFlags {
  // `options` with these flags laid over them. Throws InputError.
  sim::LoadOptions LaidOver(sim::LoadOptions options) const;

  std::optional<std::uint64_t> seed;
  // A release, or "all".
  std::string arc;
  Strings overrides;
};

// For a command that plays one file. Throws InputError with the reason if the entry was refused.
sim::Scenario RequireScenario(sim::Entry entry);

// Prints to standard error each value of --set or --sweep that a chart ignores, once.
class FlagWarnings {
 public:
  void Print(const sim::Scenario& scenario);

 private:
  std::set<std::string> printed_;
};

}  // namespace arcsim::cli
