#pragma once

#include "sim/commands/common/command.h"
#include "sim/exec/tested_arc.h"

namespace arcsim::cli {

// The command, with the flags for real binaries added. They fill in `options`, which the command
// owns.
Command WithExecFlags(exec::Options& options, Command command);

// The binaries and the charts' files that these flags name, of whatever version.
Strings FilesOf(const exec::Options& options);

// Says on standard error if the binaries run in real time because virtual time is not available.
void PrintFallbackNote(const exec::TestedArc& arc);

}  // namespace arcsim::cli
