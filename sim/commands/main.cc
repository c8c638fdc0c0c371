#include "sim/commands/bench/command.h"
#include "sim/commands/bisect/command.h"
#include "sim/commands/check/command.h"
#include "sim/commands/command_line.h"
#include "sim/commands/completions/command.h"
#include "sim/commands/diagnose/command.h"
#include "sim/commands/diff/command.h"
#include "sim/commands/explore/command.h"
#include "sim/commands/lint/command.h"
#include "sim/commands/new/command.h"
#include "sim/commands/programs/command.h"
#include "sim/commands/releases/command.h"
#include "sim/commands/run/command.h"
#include "sim/commands/schema/command.h"
#include "sim/commands/serve/command.h"

int main(int argc, char** argv) {
  namespace cli = arcsim::cli;
  std::vector<cli::Command> commands = {
      cli::RunCommand(),        cli::CheckCommand(),   cli::DiagnoseCommand(),
      cli::BenchCommand(),      cli::ExploreCommand(), cli::BisectCommand(),
      cli::DiffCommand(),       cli::ServeCommand(),   cli::NewCommand(),
      cli::LintCommand(),       cli::SchemaCommand(),  cli::ReleasesCommand(),
      cli::ControllerCommand(), cli::ListenerCommand()};
  commands.push_back(cli::CompletionsCommand(commands));
  return cli::RunCommandLine(commands, {argv, static_cast<std::size_t>(argc)});
}
