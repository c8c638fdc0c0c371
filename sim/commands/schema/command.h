#pragma once

#include <string_view>

#include "sim/commands/common/command.h"

namespace arcsim::cli {

// Prints the JSON Schema of scenarios.
Command SchemaCommand();

// The text of schema.yaml.
std::string_view SchemaOutline();

}  // namespace arcsim::cli
