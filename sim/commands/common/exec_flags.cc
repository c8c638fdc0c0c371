#include "sim/commands/common/exec_flags.h"

namespace arcsim::cli {

Command WithExecFlags(exec::Options& options, Command command) {
  command.options.insert(
      command.options.end(),
      {{"--exec-controller", "PATH",
        "Run this binary as ARC's controller, in real time; {version} is the image's tag",
        &options.controller},
       {"--exec-listener", "PATH", "The same for ARC's listener", &options.listener},
       {"--exec-longest-pause", "DURATION",
        "With those, the cap on `wait` and `for`, or `none` (default: 10s, or more if needed)",
        &options.longest_pause}});
  return command;
}

}  // namespace arcsim::cli
