#pragma once

#include <vector>

#include "sim/setup/reading.h"

// Values files that no other file installs. They do not say which chart they are for, nor which of
// them go together, so both are inferred. docs/check.md has the rules.
namespace arcsim::setup {

// Adds an install for each scale set and controller that these documents describe. Returns the
// documents that are not values of ARC's charts.
std::vector<Node> ReadPlainValues(Reading& reading, const std::vector<Node>& documents);

inline constexpr std::string_view kPlainValuesForm = "values file";

// The root of all that the command line names, which is taken to be in one cluster.
inline constexpr std::string_view kNamedFilesRoot = ".";

}  // namespace arcsim::setup
