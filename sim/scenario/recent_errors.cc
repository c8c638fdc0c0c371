#include "sim/scenario/recent_errors.h"

#include <fmt/format.h>

#include "sim/history/redact.h"

namespace arcsim::sim {

RecentErrors::RecentErrors(Trace& trace)
    : subscription_(trace.On<event::LogLine>(std::bind_front(&RecentErrors::OnLogLine, this))) {}

void RecentErrors::OnLogLine(Time now, const event::LogLine& line) {
  constexpr std::size_t kMostKept = 5;
  if (line.level != LogLevel::kError) return;
  std::int64_t count = 1;
  const auto repeat = std::ranges::find(logged_, line.message, &Logged::message);
  if (repeat != logged_.end()) {
    count += repeat->count;
    logged_.erase(repeat);
  }
  logged_.push_back({now, line.pod, line.message, count});
  if (logged_.size() > kMostKept) logged_.pop_front();
}

Strings RecentErrors::Lines(Time began) const {
  Strings lines;
  for (const Logged& error : logged_) {
    lines.push_back(fmt::format("{} {}: {}{}", FormatDuration(error.last - began), error.pod,
                                RedactText(error.message),
                                error.count > 1 ? fmt::format(" ({} times)", error.count) : ""));
  }
  return lines;
}

}  // namespace arcsim::sim
