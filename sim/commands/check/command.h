#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command CheckCommand();

}  // namespace arcsim::cli
