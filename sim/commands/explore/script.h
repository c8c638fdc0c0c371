#pragma once

#include <filesystem>
#include <string>

#include "sim/scenario/load.h"

namespace arcsim::explore {

// One variant of a scenario as plain data, which can be changed, played and written out. Its paths
// start out absolute.
struct Script {
  // Throws InputError if the file is not a valid scenario or has no such variant. An empty
  // `variant` is the first. `options` name at most one release.
  static Script Read(const std::filesystem::path& file, const std::string& variant,
                     const sim::LoadOptions& options);

  void MakePathsRelativeTo(const std::filesystem::path& folder);
  // A scenario file, a step to a line.
  std::string ToYaml() const;
  sim::Scenario Load(sim::FileCache& files) const;

  Json settings = Json::object();
  Json::array_t steps;
  // What the command line gave that a scenario file cannot say, such as the folder of charts.
  sim::LoadOptions load_options;
};

}  // namespace arcsim::explore
