#include "sim/commands/common/console.h"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>

namespace arcsim::cli {

Log ConsoleLog(Clock& clock) {
  return Log([&clock](LogLevel level, const std::string& message) {
    std::string name(Name(level));
    std::ranges::transform(name, name.begin(), [](char letter) { return letter - 'a' + 'A'; });
    std::cerr << fmt::format("{}\t{}\t{}\n", FormatTime(clock.Now(), 3), name, message);
  });
}

}  // namespace arcsim::cli
