#include "core/runtime/token_bucket.h"

#include <algorithm>

namespace arcsim {

Duration TokenBucket::Reserve(Time now) {
  const double earned = ToSeconds(now - refilled_) * limit_.per_second;
  tokens_ = std::min<double>(tokens_ + earned, limit_.burst) - 1;
  refilled_ = now;
  return tokens_ >= 0 ? Duration{} : FromSeconds(-tokens_ / limit_.per_second);
}

}  // namespace arcsim
