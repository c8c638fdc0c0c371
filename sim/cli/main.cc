#include "sim/cli/command_line.h"
#include "sim/cli/commands.h"
#include "sim/serve/commands.h"

int main(int argc, char** argv) {
  namespace cli = arcsim::cli;
  return cli::RunCommandLine({cli::RunCommand(), cli::ReleasesCommand(), cli::ServeCommand(),
                              cli::ControllerCommand(), cli::ListenerCommand()},
                             {argv, static_cast<std::size_t>(argc)});
}
