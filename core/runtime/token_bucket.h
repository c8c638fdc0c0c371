#pragma once

#include "core/base/time.h"

namespace arcsim {

struct RateLimit {
  double per_second = 0;
  int burst = 0;
};

// Starts full. Callers reserve a token and wait for it, so they are served in order.
class TokenBucket {
 public:
  explicit TokenBucket(RateLimit limit) : limit_(limit), tokens_(limit.burst) {}

  // Takes a token, and returns how long from `now` until it may be used.
  Duration Reserve(Time now);

 private:
  RateLimit limit_;
  double tokens_;
  Time refilled_{};
};

}  // namespace arcsim
