#include "sim/commands/common/exec_flags.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "sim/commands/common/console.h"
#include "sim/setup/paths.h"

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

Strings FilesOf(const exec::Options& options) {
  Strings files;
  for (std::string pattern : {options.controller, options.listener, options.charts}) {
    for (const std::string special : {"\\", "*", "?", "["})
      pattern = ReplaceAll(pattern, special, std::string("\\").append(special));
    for (const setup::Path& path : setup::Glob(ReplaceAll(pattern, "{version}", "*")))
      std::ranges::move(PathsBelow(path), std::back_inserter(files));
  }
  return files;
}

void PrintFallbackNote(const exec::TestedArc& arc) {
  if (!arc.fallback_note().empty()) PrintError("arcsim: {}\n", arc.fallback_note());
}

}  // namespace arcsim::cli
