#pragma once

#include "sim/command/command.h"

namespace arcsim::cli {

Command CheckCommand();

}  // namespace arcsim::cli
