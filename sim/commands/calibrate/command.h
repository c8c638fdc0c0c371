#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command CalibrateCommand();

}  // namespace arcsim::cli
