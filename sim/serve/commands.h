#pragma once

#include "sim/command/command.h"

namespace arcsim::cli {

// Serves the fakes on loopback, in real time.
Command ServeCommand();

// Our own ARC programs as ordinary processes, against any API server.
Command ControllerCommand();
Command ListenerCommand();

}  // namespace arcsim::cli
