#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command ExploreCommand();

}  // namespace arcsim::cli
