#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/status.h"
#include "core/runtime/clock.h"
#include "core/runtime/sync.h"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): the name is Asio's.
}

namespace arcsim::net {

// A Clock that keeps pace with the wall and also waits for sockets, signals and descriptors. What
// they report joins the one queue, so code runs exactly as it does on a VirtualClock. Time never
// goes back, and stands still while the work of an instant is done.
class RealClock final : public Clock {
 public:
  enum class Start {
    kNow,
    // As a VirtualClock, from its epoch and deaf to the outside, until GoLive.
    kVirtual,
  };

  explicit RealClock(Start start = Start::kNow);
  ~RealClock() override;

  // From now on time passes at the wall's pace, from where it stands.
  void GoLive();

  Time Now() const override;
  // Once live, it also returns after any news from outside.
  void Step(Time limit) override;
  // Steps until `latch` is set.
  void RunUntilSet(const Latch& latch);

  // Waits until reading `descriptor` would not block: a pipe or pidfd, say. Makes it non-blocking.
  Task<Status> Readable(int descriptor);

  boost::asio::io_context& io() { return *io_; }

 private:
  void WaitForNews(Time until);
  void RunInstant();

  std::unique_ptr<boost::asio::io_context> io_;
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
