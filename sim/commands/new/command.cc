#include "sim/commands/new/command.h"

#include <fmt/format.h>

namespace arcsim::cli {
namespace {

int PrintStarter() {
  fmt::print("{}", StarterScenario());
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
