#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/json.h"

namespace arcsim::cli {

inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitInternalError = 3;
inline constexpr int kExitInterrupted = 130;

struct Option {
  // "--name" for a flag, or "NAME" for a positional argument.
  std::string name;
  // What the help calls a flag's value, such as "FILE".
  std::string value_name;
  std::string help;
  // Where the value goes. A Strings flag may be repeated.
  std::variant<bool*, int*, std::string*, std::optional<std::uint64_t>*, Strings*> target;
  bool required = false;
};

// A subcommand, described as data so that only one file needs the command-line parser.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  // If set, it gets the arguments that no option takes, in order, and they are not an error.
  Strings* other_arguments = nullptr;
  // Returns the exit status, or throws InputError. It owns what the pointers above point to.
  std::function<int()> run;
};

}  // namespace arcsim::cli
