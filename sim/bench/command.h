#pragma once

#include "sim/command/command.h"

namespace arcsim::cli {

Command BenchCommand();

}  // namespace arcsim::cli
