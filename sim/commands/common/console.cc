#include "sim/commands/common/console.h"

#include <algorithm>
#include <csignal>
#include <iostream>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace arcsim::cli {

void PrepareStandardStreams() {
  // A handler is used since the programs that arcsim starts would inherit SIG_IGN.
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) {};
  action.sa_flags = SA_RESTART;
  sigaction(SIGPIPE, &action, nullptr);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void WriteAndFlush(std::FILE* stream, std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
  static_cast<void>(std::fflush(stream));
}

Log ConsoleLog(Clock& clock) {
  return Log([&clock](LogLevel level, const std::string& message) {
    std::string name(Name(level));
    std::ranges::transform(name, name.begin(), [](char letter) { return letter - 'a' + 'A'; });
    std::cerr << fmt::format("{}\t{}\t{}\n", FormatTime(clock.Now(), 3), name, message);
  });
}

}  // namespace arcsim::cli
