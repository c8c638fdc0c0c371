#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Serves the fakes on loopback, in real time.
Command ServeCommand();

}  // namespace arcsim::cli
