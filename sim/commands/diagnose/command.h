#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

Command DiagnoseCommand();

}  // namespace arcsim::cli
