#pragma once

#include <string>

#include "sim/commands/diff/run_summary.h"

namespace arcsim::diff {

// What the two sides of a comparison are called.
struct SideNames {
  std::string left = "simulated";
  std::string right = "real";
};

// How two playings of one scenario differ, as lines for people.
struct Comparison {
  static Comparison Of(const RunSummary& left, const RunSummary& right,
                       const SideNames& names = {});

  // Traffic does not count: how often a controller reconciles is a matter of timing.
  bool agrees() const { return verdict.empty() && objects.empty(); }
  // With at most `limit` lines under each heading.
  std::string Show(std::size_t limit) const;

  Strings verdict;
  Strings objects;
  // Objects that neither side ever leaves alone, such as the pod of a listener that keeps failing.
  // They have no final state to compare.
  Strings restless;
  // The kinds that only one side has come first.
  Strings writes;
  Strings calls;
};

}  // namespace arcsim::diff
