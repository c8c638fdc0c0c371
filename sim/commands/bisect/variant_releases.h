#pragma once

#include <string>
#include <vector>

#include "sim/scenario/suite.h"

namespace arcsim::bisect {

// One variant of a scenario, loaded for each release of a range.
struct VariantReleases {
  struct Loaded {
    std::string release;
    sim::Entry entry;
  };

  // The variant as it is without regard to a release.
  sim::Scenario scenario;
  // Oldest first.
  std::vector<Loaded> releases;
};

struct Plan {
  std::vector<VariantReleases> variants;
  // The files and variants that no release could make valid.
  std::vector<reports::ScenarioResult> invalid;
  // The files that were read.
  Strings inputs;
};

// Loads the selected variants for each of `options.releases`, whatever `arc` they have themselves.
// Throws InputError as LoadSuite does.
Plan LoadPlan(const Strings& paths, const sim::Selection& selection, sim::LoadOptions options);

}  // namespace arcsim::bisect
