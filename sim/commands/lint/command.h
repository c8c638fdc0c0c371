#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Reads scenarios without playing them.
Command LintCommand();

}  // namespace arcsim::cli
