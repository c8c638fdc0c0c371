#pragma once

#include <string_view>
#include <vector>

#include "sim/command/command.h"

namespace arcsim::cli {

Command RunCommand();
Command LintCommand();
Command NewCommand();
Command SchemaCommand();
Command ReleasesCommand();
Command CompletionsCommand(std::vector<Command> others);

// The text of starter.yaml and of schema.yaml.
std::string_view StarterScenario();
std::string_view SchemaOutline();

}  // namespace arcsim::cli
