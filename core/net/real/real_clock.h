#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "core/net/real/io_clock.h"
#include "core/runtime/sync.h"

namespace arcsim::net {

// A clock that keeps pace with the wall. Time never goes back, and stands still while the work of
// an instant is done.
class RealClock final : public IoClock {
 public:
  enum class Start {
    kNow,
    // As a VirtualClock, from its epoch and ignoring sockets and signals, until GoLive.
    kVirtual,
  };

  explicit RealClock(Start start = Start::kNow);

  // From now on time passes at the wall's pace, from where it stands.
  void GoLive();

  Time Now() const override;
  // Once live, it also returns after any event on a socket, signal or descriptor.
  void Step(Time limit) override;
  // Steps until `latch` is set.
  void RunUntilSet(const Latch& latch);

 private:
  void WaitForIo(Time until);
  void RunInstant();

  // The reading of the steady clock at which the time was `now_`. None while virtual.
  std::optional<std::chrono::steady_clock::time_point> read_at_;
  Time now_;
  bool in_instant_ = false;
};

// Catches these signals for as long as it lives.
class SignalCatcher {
 public:
  SignalCatcher(RealClock& clock, const std::vector<int>& signals);
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  ~SignalCatcher();

  // Set by the first of them.
  Latch& caught();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace arcsim::net
