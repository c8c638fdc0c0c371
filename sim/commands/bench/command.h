#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command BenchCommand();

}  // namespace arcsim::cli
