#include "sim/commands/common/exec_flags.h"

namespace arcsim::cli {

Command WithExecFlags(exec::Options& options, Command command) {
  command.options.insert(
      command.options.end(),
      {{"--exec-controller", "PATH",
        "Run this binary as ARC's controller; {version} is the image's tag", &options.controller},
       {"--exec-listener", "PATH", "The same for ARC's listener", &options.listener},
       {"--charts", "DIR",
        "Install ARC from this folder of upstream's charts, with helm; {version} as above",
        &options.charts},
       {"--exec-clock", "CLOCK", "`virtual` or `real` (default: virtual, where it can be had)",
        &options.clock},
       {"--exec-longest-pause", "DURATION",
        "In real time, the cap on `wait` and `for`, or `none` (default: 10s, or more if needed)",
        &options.longest_pause}});
  return command;
}

}  // namespace arcsim::cli
