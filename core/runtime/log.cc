#include "core/runtime/log.h"

#include <array>

#include <fmt/format.h>

namespace arcsim {
namespace {

constexpr std::array<std::string_view, 4> kLevelNames = {"debug", "info", "warn", "error"};

}  // namespace

std::string_view Name(LogLevel level) { return kLevelNames.at(static_cast<std::size_t>(level)); }

std::optional<LogLevel> ParseLogLevel(std::string_view name) {
  const auto* found = std::ranges::find(kLevelNames, name);
  if (found == kLevelNames.end()) return std::nullopt;
  return static_cast<LogLevel>(found - kLevelNames.begin());
}

void Log::Write(LogLevel level, std::string message) const {
  if (sink_ != nullptr && level >= threshold_) (*sink_)(level, std::move(message));
}

void Log::Error(std::string_view message, const Status& failure) const {
  Error(fmt::format("{}: {}", message, failure.message()));
}

}  // namespace arcsim
