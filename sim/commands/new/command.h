#pragma once

#include <string_view>

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Prints a scenario to start from.
Command NewCommand();

// The text of starter.yaml.
std::string_view StarterScenario();

}  // namespace arcsim::cli
