#include "sim/commands/completions/command.h"

#include <set>

#include <fmt/format.h>

#include "controller/releases/release.h"
#include "controller/releases/release_name.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/commands/common/console.h"

namespace arcsim::cli {
namespace {

bool TakesRelease(const Option& option) { return option.value_name == "RELEASE"; }

std::string ReleaseWords() {
  return fmt::format("{} {}", Join(releases::Versions(), " "), releases::kLatest);
}

// zsh runs it too, after `bashcompinit`.
std::string BashCompletions(const std::vector<Command>& commands) {
  Strings names;
  std::string cases;
  std::set<std::string> release_flags;
  for (const Command& command : commands) {
    names.push_back(command.name);
    Strings flags = {"--help"};
    for (const Option& option : command.options) {
      if (option.name.starts_with('-')) flags.push_back(option.name);
      if (TakesRelease(option)) release_flags.insert(option.name);
    }
    cases += fmt::format("      {}) words='{}' ;;\n", command.name, Join(flags, " "));
  }
  return fmt::format(R"sh(_arcsim() {{
  local words= word=${{COMP_WORDS[COMP_CWORD]}}
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
      {}) words='{}' ;;
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _arcsim arcsim
)sh",
                     Join(names, " "), cases,
                     Join({release_flags.begin(), release_flags.end()}, " | "), ReleaseWords());
}

std::string FishCompletions(const std::vector<Command>& commands) {
  const auto quoted = [](const std::string& text) {
    return "'" + ReplaceAll(text, "'", "\\'") + "'";
  };
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c arcsim -f -n __fish_use_subcommand -a {} -d {}\n",
                          command.name, quoted(command.summary));
    for (const Option& option : command.options) {
      if (!option.name.starts_with("--")) continue;
      std::string value = option.value_name.empty() ? "" : " -r";
      if (TakesRelease(option)) value = " -x -a " + quoted(ReleaseWords());
      script +=
          fmt::format("complete -c arcsim -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                      command.name, option.name.substr(2), value, quoted(option.help));
    }
  }
  return script;
}

}  // namespace

Command CompletionsCommand(std::vector<Command> others) {
  const auto shell = std::make_shared<std::string>();
  return {.name = "completions",
          .summary = "Print the completion script for a shell",
          .example = "source <(arcsim completions bash)",
          .options = {{"SHELL", "", "bash, zsh or fish", shell.get(), true}},
          .run = [shell, commands = std::move(others)] {
            if (!IsOneOf(*shell, {"bash", "zsh", "fish"})) {
              throw InputError(
                  fmt::format("unknown shell {}; expected bash, zsh or fish", Quote(*shell)));
            }
            if (*shell == "zsh") Print("autoload -U +X bashcompinit && bashcompinit\n");
            Print("{}", *shell == "fish" ? FishCompletions(commands) : BashCompletions(commands));
            return kExitPassed;
          }};
}

}  // namespace arcsim::cli
