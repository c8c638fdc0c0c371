#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// The runs of a search that failed in one way, and the smallest scenario that shows it.
struct ExploredFailure {
  // What the runs have in common. It is empty for a bug of arcsim's own, which is not grouped.
  Strings signature;
  std::size_t first_run = 0;
  std::size_t runs = 1;
  // The check that does not hold, and what was found instead.
  std::string step;
  std::string description;
  // Each on one line, as a scenario writes it.
  Strings faults;
  // With real binaries: in how many of `replays` it failed so again.
  std::optional<int> recurred;
  int replays = 0;
  // The scenario's YAML, without its name.
  std::string scenario;
};

// What `explore` found. Each list is in the order of first runs.
struct Exploration {
  static Exploration FromJson(const Json& json);
  Json ToJson() const;
  // Takes in another shard of the same search.
  void Add(const Exploration& other);

  // The explored scenario's name.
  std::string name;
  std::size_t runs = 0;
  // Runs that a fault kept from doing one of the scenario's own steps.
  std::size_t inconclusive = 0;
  bool interrupted = false;
  std::vector<ExploredFailure> failures;
  // Those that never recurred.
  std::vector<ExploredFailure> unconfirmed;
  std::vector<ExploredFailure> internal_errors;
};

std::string ShowExploredFailure(const std::string& title, const ExploredFailure& failure);
std::string ShowSummary(const Exploration& exploration);

}  // namespace arcsim::reports
