#include "sim/commands/common/console.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace arcsim::cli {

namespace {

struct Terminal {
  std::mutex mutex;
  bool shows_status = false;
};

Terminal& TheTerminal() {
  static Terminal terminal;
  return terminal;
}

void WriteAsItIs(std::FILE* stream, std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
  static_cast<void>(std::fflush(stream));
}

constexpr std::string_view kWipeLine = "\r\x1b[K";

}  // namespace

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

const std::atomic<bool>& CatchCtrlC() {
  static constinit std::atomic<bool> pressed = false;
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { pressed = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return pressed;
}

void WriteAndFlush(std::FILE* stream, std::string_view text) {
  const std::scoped_lock lock(TheTerminal().mutex);
  if (std::exchange(TheTerminal().shows_status, false)) WriteAsItIs(stderr, kWipeLine);
  WriteAsItIs(stream, text);
}

bool CanShowStatusLine() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in arcsim changes the environment.
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

void ShowStatusLine(const std::string& line) {
  const std::scoped_lock lock(TheTerminal().mutex);
  if (!std::exchange(TheTerminal().shows_status, !line.empty()) && line.empty()) return;
  // With wrapping off for the while, the terminal cuts the line itself.
  WriteAsItIs(stderr, fmt::format("{}\x1b[?7l{}\x1b[?7h", kWipeLine, line));
}

Log ConsoleLog(Clock& clock) {
  return Log([&clock](LogLevel level, const std::string& message) {
    std::string name(Name(level));
    std::ranges::transform(name, name.begin(), [](char letter) { return letter - 'a' + 'A'; });
    std::cerr << fmt::format("{}\t{}\t{}\n", FormatTime(clock.Now(), 3), name, message);
  });
}

}  // namespace arcsim::cli
