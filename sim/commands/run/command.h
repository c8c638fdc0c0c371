#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Plays scenarios and reports their verdicts.
Command RunCommand();

}  // namespace arcsim::cli
