#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.h"
#include "core/runtime/log.h"

namespace arcsim::sim {

struct LogEntry {
  // None for a line that has no level, such as the error that a program prints as it exits.
  std::optional<LogLevel> level;
  // As arcsim's own controller words it: the message, and then the error, if there is one.
  std::string message;
  Json fields;
  // None if the line does not state it in full.
  std::optional<Time> time;
};

// Reads a line of zap or slog, as text or JSON, or of klog or Go's own log. Any other line is its
// own message. The lines of a stack trace or a usage text are at the debug level.
LogEntry ParseLogLine(std::string_view line);

}  // namespace arcsim::sim
