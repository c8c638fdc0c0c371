#pragma once

#include <atomic>
#include <cstdio>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "core/runtime/clock.h"
#include "core/runtime/log.h"

namespace arcsim::cli {

// Makes a closed pipe or descriptor an error of the write, which would otherwise end the process
// or go into the next file that is opened. Call it first.
void PrepareStandardStreams();

// From the first call on, Ctrl-C and SIGTERM only set the flag.
const std::atomic<bool>& CatchCtrlC();

// Unlike fmt::print these never throw, so that a command still writes its reports. A failure stays
// in the stream's error flag, which RunCommandLine turns into an exit status.
void WriteAndFlush(std::FILE* stream, std::string_view text);
template <class... Values>
void Print(fmt::format_string<Values...> format, Values&&... values) {
  WriteAndFlush(stdout, fmt::format(format, std::forward<Values>(values)...));
}
template <class... Values>
void PrintError(fmt::format_string<Values...> format, Values&&... values) {
  WriteAndFlush(stderr, fmt::format(format, std::forward<Values>(values)...));
}

// Whether standard error is a terminal that can redraw a line.
bool CanShowStatusLine();
// Shows one line there, in place of the last. It is cut to the terminal's width, and wiped by an
// empty one and before anything else is printed.
void ShowStatusLine(const std::string& line);

// Writes "TIME<tab>LEVEL<tab>message" to standard error, as ARC's text logs begin.
Log ConsoleLog(Clock& clock);

}  // namespace arcsim::cli
