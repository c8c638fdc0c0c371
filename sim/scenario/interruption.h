#pragma once

#include <atomic>
#include <exception>
#include <optional>

#include "core/runtime/trace.h"

namespace arcsim::sim {

class Interruption : public std::exception {};

// For as long as the result is kept, the first event after `flag` is set makes the clock throw
// Interruption. It is thrown from the clock, where no simulated program is in the way to catch it.
inline Trace::Subscription InterruptWhenSet(Clock& clock, Trace& trace,
                                            const std::atomic<bool>& flag) {
  return trace.Subscribe([&clock, &flag, stop = std::make_shared<std::optional<Timer>>()](
                             Time now, const event::Any& /*happened*/) {
    if (flag && !*stop) *stop = clock.At(now, [] { throw Interruption(); });
  });
}

}  // namespace arcsim::sim
