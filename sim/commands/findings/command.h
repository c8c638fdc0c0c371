#pragma once

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Lists the codes of findings' symptoms, causes and remedies, with their wording.
Command FindingsCommand();

}  // namespace arcsim::cli
