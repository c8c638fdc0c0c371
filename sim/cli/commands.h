#pragma once

#include "sim/command/command.h"

namespace arcsim::cli {

Command RunCommand();
Command ReleasesCommand();

}  // namespace arcsim::cli
