#pragma once

#include <string>
#include <variant>
#include <vector>

#include "reports/results.h"
#include "sim/scenario/load.h"

namespace arcsim::sim {

// Which of the scenarios found are wanted. An empty field selects all.
struct Selection {
  std::string variant;
  Strings tags;      // Any of them.
  std::string text;  // In the name or the path.
};

// A scenario to play, or the result that says why its file or its variant was refused.
using Entry = std::variant<Scenario, reports::ScenarioResult>;

// Loads the files, and the YAML files with a `steps` key below the folders, in order of their
// names. A bad file is an entry. Throws InputError if nothing is found or selected. To
// `inputs` it adds every file that was read, for refused and unselected scenarios too.
std::vector<Entry> LoadSuite(const Strings& paths, const Selection& selection,
                             const LoadOptions& options, Strings* inputs = nullptr);

}  // namespace arcsim::sim
