#pragma once

#include <coroutine>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <utility>

#include "core/base/time.h"

namespace arcsim {

class Clock;

// A callback that a Clock will run. Destroying or replacing the Timer cancels it.
class [[nodiscard]] Timer {
 public:
  Timer() = default;
  Timer(Timer&& other) noexcept
      : clock_(std::exchange(other.clock_, nullptr)), key_(std::move(other.key_)) {}
  Timer& operator=(Timer&& other) noexcept;
  ~Timer() { Cancel(); }

  void Cancel();

 private:
  friend class Clock;
  using Key = std::pair<Time, std::uint64_t>;
  Timer(Clock* clock, Key key) : clock_(clock), key_(std::move(key)) {}

  Clock* clock_ = nullptr;
  Key key_;
};

// Thrown by Clock::Step when work goes on and on without time advancing.
class SpinError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The time, and the one queue from which all of a world's work runs: by time, then in the order
// asked for. Nothing runs inside the call that schedules it. It must outlive its Timers.
class Clock {
 public:
  class Sleeper;

  Clock() = default;
  Clock(const Clock&) = delete;
  Clock& operator=(const Clock&) = delete;
  virtual ~Clock() = default;

  virtual Time Now() const = 0;

  // Lets time pass to the next instant that has work, or to `limit` if that is sooner, and does all
  // the work of that instant. Exceptions that escape the work come out here. Not reentrant.
  virtual void Step(Time limit) = 0;

  Timer At(Time time, std::function<void()> callback);
  Timer After(Duration delay, std::function<void()> callback);

  // To be awaited. Both always let other ready work run first, even if no time is to pass.
  Sleeper Sleep(Duration delay);
  Sleeper SleepUntil(Time time);

  // Does the work that is due now, without letting time pass.
  void Settle() { Step(Now()); }
  void RunUntil(Time deadline);
  void RunFor(Duration duration) { RunUntil(Now() + duration); }

 protected:
  // Time::max() if there is no work.
  Time NextDue() const;
  // Requires some work.
  void RunNext();

 private:
  friend class Timer;

  std::map<Timer::Key, std::function<void()>> queue_;
  std::uint64_t scheduled_ = 0;
};

class [[nodiscard]] Clock::Sleeper {
 public:
  Sleeper(Clock& clock, Time until) : clock_(clock), until_(until) {}

  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> sleeper) { timer_ = clock_.At(until_, sleeper); }
  void await_resume() const {}

 private:
  Clock& clock_;
  Time until_;
  Timer timer_;
};

// Jumps from one instant that has work to the next.
class VirtualClock final : public Clock {
 public:
  // 2026-01-01T00:00:00Z.
  static constexpr Time kEpoch{1767225600s};

  Time Now() const override { return now_; }
  void Step(Time limit) override;

  // How many callbacks one instant may run before Step throws SpinError.
  void set_spin_limit(std::uint64_t callbacks) { spin_limit_ = callbacks; }

 private:
  Time now_ = kEpoch;
  std::uint64_t spin_limit_ = 1'000'000;
};

}  // namespace arcsim
