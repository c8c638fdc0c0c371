#pragma once

#include <string>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::sim {

// The reason of RunProgram's failure if the program could not be started.
inline constexpr std::string_view kCannotRun = "CannotRun";

// Runs a program from PATH on this input, and waits for it. No shell sees the arguments. It gives
// what the program printed, or a failure with its error output.
Result<std::string> RunProgram(Strings command, const std::string& input = "");

}  // namespace arcsim::sim
