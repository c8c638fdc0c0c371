#include "sim/bench/command.h"
#include "sim/check/command.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands.h"
#include "sim/exec/diff/diff_command.h"
#include "sim/explore/command.h"
#include "sim/serve/commands.h"

int main(int argc, char** argv) {
  namespace cli = arcsim::cli;
  std::vector<cli::Command> commands = {
      cli::RunCommand(),      cli::CheckCommand(),      cli::BenchCommand(),
      cli::ExploreCommand(),  cli::DiffCommand(),       cli::ServeCommand(),
      cli::NewCommand(),      cli::LintCommand(),       cli::SchemaCommand(),
      cli::ReleasesCommand(), cli::ControllerCommand(), cli::ListenerCommand()};
  commands.push_back(cli::CompletionsCommand(commands));
  return cli::RunCommandLine(commands, {argv, static_cast<std::size_t>(argc)});
}
