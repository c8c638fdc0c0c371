#include <filesystem>

#include "sim/commands/bench/command.h"
#include "sim/commands/bisect/command.h"
#include "sim/commands/calibrate/command.h"
#include "sim/commands/check/command.h"
#include "sim/commands/command_line.h"
#include "sim/commands/completions/command.h"
#include "sim/commands/diagnose/command.h"
#include "sim/commands/diff/command.h"
#include "sim/commands/envtest/command.h"
#include "sim/commands/explore/command.h"
#include "sim/commands/findings/command.h"
#include "sim/commands/lint/command.h"
#include "sim/commands/merge/command.h"
#include "sim/commands/new/command.h"
#include "sim/commands/programs/command.h"
#include "sim/commands/releases/command.h"
#include "sim/commands/run/command.h"
#include "sim/commands/schema/command.h"
#include "sim/commands/serve/command.h"

int main(int argc, char** argv) {
  namespace cli = arcsim::cli;
  std::vector<char*> arguments(argv, argv + argc);
  // Under the name of one of envtest's programs, that is the only command.
  std::string started_as = argc > 0 ? std::filesystem::path(argv[0]).filename() : "";
  for (const cli::Command& program : cli::EnvtestPrograms()) {
    if (program.name != started_as) continue;
    arguments.insert(arguments.begin() + 1, started_as.data());
    return cli::RunCommandLine({program}, arguments);
  }
  std::vector<cli::Command> commands = {
      cli::RunCommand(),      cli::CheckCommand(),      cli::DiagnoseCommand(),
      cli::BenchCommand(),    cli::CalibrateCommand(),  cli::ExploreCommand(),
      cli::MergeCommand(),    cli::BisectCommand(),     cli::DiffCommand(),
      cli::ServeCommand(),    cli::EnvtestCommand(),    cli::NewCommand(),
      cli::LintCommand(),     cli::SchemaCommand(),     cli::ReleasesCommand(),
      cli::FindingsCommand(), cli::ControllerCommand(), cli::ListenerCommand()};
  commands.push_back(cli::CompletionsCommand(commands));
  return cli::RunCommandLine(commands, arguments);
}
