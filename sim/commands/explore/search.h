#pragma once

#include <functional>
#include <map>
#include <optional>

#include "sim/commands/explore/trial.h"

namespace arcsim::explore {

struct SearchOptions {
  std::size_t runs = 0;
  // Wall time after which no further run starts.
  std::optional<Duration> budget;
  int threads = 1;
  // Called with the runs done and the causes found so far.
  std::function<void(std::size_t runs, std::size_t causes)> progress;
};

struct Discovery {
  // How many runs failed with this cause.
  std::size_t runs = 0;
  // The first of them, shrunk.
  Trial trial;
  Symptom symptom;
};

struct SearchResult {
  std::size_t runs = 0;
  // Runs that a fault kept from doing one of the script's own steps, and that so say nothing.
  std::size_t inconclusive = 0;
  std::vector<Discovery> discoveries;
  // Runs in which arcsim itself went wrong, or that did not repeat exactly.
  std::vector<std::pair<Trial, std::string>> own_faults;
};

SearchResult Search(const Script& script, const Planner& planner, Lab& lab,
                    const SearchOptions& options);

}  // namespace arcsim::explore
