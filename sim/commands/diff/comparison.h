#pragma once

#include <string>

#include "sim/commands/diff/account.h"

namespace arcsim::diff {

// How two playings of one scenario differ, as lines for people.
struct Comparison {
  static Comparison Of(const Account& simulated, const Account& real);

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
