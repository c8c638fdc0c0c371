#pragma once

#include "core/runtime/clock.h"
#include "core/runtime/log.h"

namespace arcsim::cli {

// Writes "TIME<tab>LEVEL<tab>message" to standard error, as ARC's text logs begin.
Log ConsoleLog(Clock& clock);

}  // namespace arcsim::cli
