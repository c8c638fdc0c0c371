#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Plays scenarios with arcsim's ARC and with real binaries, and shows how the two differ.
Command DiffCommand();

}  // namespace arcsim::cli
