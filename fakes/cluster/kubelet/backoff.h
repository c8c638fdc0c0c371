#pragma once

#include <algorithm>

#include "core/base/time.h"

namespace arcsim::cluster {

// Waits that double, up to a limit.
class Backoff {
 public:
  Backoff(Duration first, Duration longest) : first_(first), longest_(longest) {}

  Duration Next() { return last_ = std::clamp(2 * last_, first_, longest_); }
  void Reset() { last_ = {}; }

 private:
  Duration first_;
  Duration longest_;
  Duration last_{};
};

}  // namespace arcsim::cluster
