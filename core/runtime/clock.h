#pragma once

#include <coroutine>
#include <cstdint>
#include <deque>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/base/time.h"

namespace arcsim {

class Clock;

// A callback that a Clock will run. Destroying or replacing the Timer cancels it.
class [[nodiscard]] Timer {
 public:
  Timer() = default;
  Timer(Timer&& other) noexcept
      : clock_(std::exchange(other.clock_, nullptr)), ticket_(other.ticket_) {}
  Timer& operator=(Timer&& other) noexcept;
  ~Timer() { Cancel(); }

  void Cancel();

 private:
  friend class Clock;
  // Where the clock keeps the callback, and how many it had been given by then. The slot is used
  // again once the callback is gone, but the number never is.
  struct Ticket {
    std::uint64_t number = 0;
    std::size_t slot = 0;
  };
  Timer(Clock* clock, Ticket ticket) : clock_(clock), ticket_(ticket) {}

  Clock* clock_ = nullptr;
  Ticket ticket_;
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

  struct Due {
    bool operator>(const Due& other) const {
      return time != other.time ? time > other.time : ticket.number > other.ticket.number;
    }

    Time time;
    Timer::Ticket ticket;
  };
  struct Slot {
    std::uint64_t number = 0;  // 0 while it is free.
    std::function<void()> callback;
  };

  bool IsPending(Timer::Ticket ticket) const { return slots_[ticket.slot].number == ticket.number; }
  bool ReadyComesFirst() const {
    return !ready_.empty() && (later_.empty() || later_.front() > ready_.front());
  }
  std::function<void()> Take(Timer::Ticket ticket);

  std::vector<Slot> slots_;
  std::vector<std::size_t> free_slots_;
  // Most work is due at once, and so arrives in order. The rest is in a heap. Cancelled work stays
  // in these for a while, but never at the front.
  std::deque<Due> ready_;
  std::vector<Due> later_;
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
