#pragma once

#include <atomic>

#include "reports/bisection.h"
#include "sim/commands/bisect/variant_releases.h"
#include "sim/scenario/simulate.h"

namespace arcsim::bisect {

struct BisectOptions {
  // How many seeds, from the scenario's own upwards.
  int seeds = 1;
  int threads = 1;
  // False for real binaries, which traits do not change.
  bool finds_traits = true;
  // Once it is set, the remaining runs are skipped and the bisection means nothing.
  const std::atomic<bool>* interrupted = nullptr;
  sim::Player play = sim::Simulate;
};

// Plays the variant on every release, since a verdict may change more than once, and then looks for
// the traits behind each change.
reports::Bisection Bisect(const VariantReleases& variant, const BisectOptions& options);

}  // namespace arcsim::bisect
