#pragma once

#include "sim/commands/common/command.h"
#include "sim/exec/arc_under_test.h"

namespace arcsim::cli {

// The command, with the flags for real binaries added. They fill in `options`, which the command
// owns.
Command WithExecFlags(exec::Options& options, Command command);

}  // namespace arcsim::cli
