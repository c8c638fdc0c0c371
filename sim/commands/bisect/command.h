#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Names the releases at which a scenario's verdict changes, and the traits that change it.
Command BisectCommand();

}  // namespace arcsim::cli
