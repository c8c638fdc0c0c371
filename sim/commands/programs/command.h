#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Our own ARC programs as ordinary processes, against any API server.
Command ControllerCommand();
Command ListenerCommand();

}  // namespace arcsim::cli
