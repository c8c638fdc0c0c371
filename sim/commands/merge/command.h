#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command MergeCommand();

}  // namespace arcsim::cli
