#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/status.h"

namespace arcsim {

enum class LogLevel { kDebug, kInfo, kWarn, kError };

std::string_view Name(LogLevel level);
std::optional<LogLevel> ParseLogLevel(std::string_view name);

// A program's output. Copies write to the same place; a default one discards.
class Log {
 public:
  using Sink = std::function<void(LogLevel, std::string)>;

  Log() = default;
  explicit Log(Sink sink) : sink_(std::make_shared<Sink>(std::move(sink))) {}

  void set_threshold(LogLevel level) { threshold_ = level; }

  void Write(LogLevel level, std::string message) const;
  void Debug(std::string message) const { Write(LogLevel::kDebug, std::move(message)); }
  void Info(std::string message) const { Write(LogLevel::kInfo, std::move(message)); }
  void Warn(std::string message) const { Write(LogLevel::kWarn, std::move(message)); }
  void Error(std::string message) const { Write(LogLevel::kError, std::move(message)); }
  // Writes "message: the failure's text".
  void Error(std::string_view message, const Status& failure) const;

 private:
  std::shared_ptr<Sink> sink_;
  LogLevel threshold_ = LogLevel::kDebug;
};

}  // namespace arcsim
