#pragma once

#include <vector>

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command EnvtestCommand();

// What arcsim runs as when it is started under one of their names, as envtest starts it.
std::vector<Command> EnvtestPrograms();

}  // namespace arcsim::cli
