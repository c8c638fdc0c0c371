#pragma once

#include <span>
#include <vector>

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Runs the command that the arguments name, reports what it throws, and gives the exit status.
int RunCommandLine(const std::vector<Command>& commands, std::span<char*> arguments);

}  // namespace arcsim::cli
