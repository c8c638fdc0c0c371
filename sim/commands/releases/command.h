#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Lists the modelled releases and their traits.
Command ReleasesCommand();

}  // namespace arcsim::cli
