#pragma once

#include <vector>

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Prints a shell's completion script for the `others`.
Command CompletionsCommand(std::vector<Command> others);

}  // namespace arcsim::cli
