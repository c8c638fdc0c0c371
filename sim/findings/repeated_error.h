#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/time.h"
#include "sim/findings/explanation.h"

namespace arcsim::sim {

// How often something has happened, and over what time.
struct Occurrences {
  Time first;
  Time last;
  std::int64_t count = 0;
  // How long the program said that it would wait before it tried again, if it did.
  Duration cooldown{};

  void Add(Time now);
};

// An error that may keep happening, as it was the last time.
struct RepeatedError : Occurrences {
  std::string message;
  // The refused request or call that brought it about, if the message does not quote that.
  std::optional<Explanation> underlying;

  // The message is kept as ShortenError gives it.
  void Record(Time now, std::string latest_message,
              std::optional<Explanation> latest_underlying = std::nullopt);
};

// The error on one line, redacted, and without the prefixes and URLs that ARC wraps errors in.
std::string ShortenError(std::string message);

// For a cause whose evidence `error` is to be this error. The remedy is the one for the underlying
// refusal if there is one, and otherwise the one that the error's text suggests.
Explanation ExplainError(Cause cause, const RepeatedError& error);
Explanation ExplainError(Cause cause, const std::string& error);

// A controller retries at least this often, so an error that has not recurred for longer is over.
inline constexpr Duration kMaxRetryInterval = 1100s;
// A healthy listener polls, and a healthy runner starts or exits, well within this time.
inline constexpr Duration kMaxNormalDelay = 2min;

}  // namespace arcsim::sim
