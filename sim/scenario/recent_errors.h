#pragma once

#include <deque>
#include <string>

#include "core/runtime/trace.h"

namespace arcsim::sim {

// The last few errors that programs logged, with repeats counted.
class RecentErrors {
 public:
  explicit RecentErrors(Trace& trace);
  RecentErrors(const RecentErrors&) = delete;
  RecentErrors& operator=(const RecentErrors&) = delete;

  // Oldest first, each with its time since `began`.
  Strings Lines(Time began) const;

 private:
  struct Logged {
    Time last;
    std::string pod;
    std::string message;
    std::int64_t count = 0;
  };

  void OnLogLine(Time now, const event::LogLine& line);

  std::deque<Logged> logged_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
