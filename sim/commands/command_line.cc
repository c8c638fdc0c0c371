#include "sim/commands/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "reports/escape.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {
namespace {

CLI::Option* Bind(CLI::App& app, const Option& option, bool* target) {
  return app.add_flag(option.name, *target, option.help);
}

CLI::Option* Bind(CLI::App& app, const Option& option, std::string* target) {
  return app.add_option(option.name, *target, option.help);
}

CLI::Option* Bind(CLI::App& app, const Option& option, Strings* target) {
  CLI::Option* bound = app.add_option(option.name, *target, option.help);
  // A flag takes one value each time, so that it does not swallow the paths after it.
  return option.name.starts_with('-') ? bound->allow_extra_args(false) : bound;
}

template <class Number>
CLI::Option* Bind(CLI::App& app, const Option& option, Number* target) {
  const auto read = [target, name = option.name](const std::string& text) {
    const std::optional<std::int64_t> number = ParseInt(text);
    const bool fits =
        number && *number >= 0 && (!std::is_same_v<Number, int> || std::in_range<int>(*number));
    if (!fits)
      throw InputError(
          fmt::format("{} must be a whole number, 0 or more, not {}", name, Quote(text)));
    *target = static_cast<Number>(*number);
  };
  return app.add_option_function<std::string>(option.name, read, option.help);
}

void Declare(CLI::App& app, const Command& command) {
  CLI::App& declared = *app.add_subcommand(command.name, command.summary);
  declared.footer("Example:\n  " + command.example);
  // Unknown arguments are let through, so that their error can suggest a flag.
  declared.allow_extras();
  for (const Option& option : command.options) {
    std::visit([&](auto* target) { return Bind(declared, option, target); }, option.target)
        ->required(option.required)
        ->type_name(option.value_name);
  }
}

int RunParsed(const Command& command, Strings unknown) {
  if (command.other_arguments != nullptr) {
    *command.other_arguments = std::move(unknown);
  } else if (std::erase(unknown, "--"); !unknown.empty()) {
    Strings flags;
    for (const Option& option : command.options) {
      if (option.name.starts_with('-')) flags.push_back(option.name);
    }
    const std::string word = unknown.front().substr(0, unknown.front().find('='));
    throw InputError(
        fmt::format("`{}` does not take {}{}", command.name, Quote(word), Suggestion(word, flags)));
  }
  return command.run();
}

int ParseAndRun(const std::vector<Command>& commands, std::span<char*> arguments) {
  CLI::App app(
      "Simulates GitHub's Actions Runner Controller on a fake Kubernetes and a fake GitHub.",
      "arcsim");
  app.set_version_flag("--version", "arcsim " ARCSIM_VERSION);
  app.require_subcommand(1, 1);
  Strings names;
  for (const Command& command : commands) {
    Declare(app, command);
    names.push_back(command.name);
  }
  const std::string first = arguments.size() > 1 ? arguments[1] : "";
  if (first.empty()) {
    PrintError("{}", app.help());
    return kExitBadInput;
  }
  const auto command = std::ranges::find(commands, first, &Command::name);
  if (command == commands.end() && !first.starts_with('-')) {
    throw InputError(fmt::format("unknown command {}{}", Quote(first), Suggestion(first, names)));
  }
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitPassed : kExitBadInput;
  }
  if (command == commands.end()) throw InputError("the command comes first, and then its flags");
  return RunParsed(*command, app.get_subcommand(first)->remaining());
}

int RunCatchingErrors(const std::vector<Command>& commands, std::span<char*> arguments) {
  try {
    return ParseAndRun(commands, arguments);
  } catch (const InputError& error) {
    PrintError("arcsim: {}\n", reports::Printable(error.what()));
    return kExitBadInput;
  } catch (const std::exception& error) {
    PrintError("arcsim: internal error: {}\n", reports::Printable(error.what()));
    return kExitInternalError;
  }
}

}  // namespace

int RunCommandLine(const std::vector<Command>& commands, std::span<char*> arguments) {
  PrepareStandardStreams();
  const int status = RunCatchingErrors(commands, arguments);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  PrintError("arcsim: standard output cannot be written: it was closed, or its disk is full\n");
  return std::max(status, kExitBadInput);
}

}  // namespace arcsim::cli
