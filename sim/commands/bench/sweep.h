#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/load.h"

namespace arcsim::sim {

// The values to try for `arc`, for one value of an install, or for one of the scenario's settings.
struct Sweep {
  // Reads KEY=A,B,C, where the values are YAML. Throws InputError.
  static Sweep Parse(std::string_view text);

  std::string key;
  std::vector<Json> values;
};

// Every variant of a scenario with every combination of swept values.
struct SweepPlan {
  struct Point {
    Strings values;  // One for each key, redacted.
    Scenario scenario;
  };

  // "variant" and "arc" if the points may differ in those, and then the other swept keys.
  Strings keys;
  // Those of them that are under `cluster`, `timings` or `github`.
  std::set<std::string> setting_keys;
  // The last key changes fastest.
  std::vector<Point> points;
  // The files that were read.
  Strings inputs;
};

inline constexpr std::size_t kMostSettings = 1'000;

// An empty `variant` means all. A swept value wins over the options' overrides. Throws InputError.
SweepPlan PlanSweep(const std::string& file, const std::string& variant,
                    const std::vector<Sweep>& sweeps, LoadOptions options);

}  // namespace arcsim::sim
