#pragma once

#include <cstdint>
#include <string>

#include "core/runtime/trace.h"

namespace arcsim::sim {

// A fingerprint of everything in a trace, and of when it happened.
class Digest {
 public:
  explicit Digest(Trace& trace);
  Digest(const Digest&) = delete;
  Digest& operator=(const Digest&) = delete;

  std::string Hex() const;

 private:
  void Take(Time now, const event::Any& happened);

  std::uint64_t hash_ = 0;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
