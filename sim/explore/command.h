#pragma once

#include "sim/command/command.h"

namespace arcsim::cli {

Command ExploreCommand();

}  // namespace arcsim::cli
