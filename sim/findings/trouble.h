#pragma once

#include <cstdint>
#include <string>

#include "core/base/time.h"

namespace arcsim::sim {

// A failure, and how long it has been happening.
struct Trouble {
  std::string message;
  // The refusal behind it, if the message leaves that out.
  std::string beneath;
  Time first;
  Time last;
  std::int64_t count = 0;

  // Keeps the message on one line, with no secret and without the wrappings that tell nothing.
  void Recur(Time now, std::string latest_message = "", std::string latest_beneath = "");
};

// A controller retries at least this often, so a failure that has been quiet for longer is over.
inline constexpr Duration kLongestRetry = 1100s;
// A listener polls, and a runner starts or exits, well within this.
inline constexpr Duration kLongestQuiet = 2min;

}  // namespace arcsim::sim
