#include "sim/commands/new/command.h"

#include "sim/commands/common/console.h"

namespace arcsim::cli {
namespace {

int PrintStarter() {
  Print("{}", StarterScenario());
  return kExitPassed;
}

}  // namespace

Command NewCommand() {
  return {.name = "new",
          .summary = "Print a commented scenario to start from",
          .example = "arcsim new > my-scenario.yaml",
          .run = PrintStarter};
}

}  // namespace arcsim::cli
