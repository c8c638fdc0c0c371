#include "core/runtime/clock.h"

#include <algorithm>

#include <fmt/format.h>

namespace arcsim {

Timer& Timer::operator=(Timer&& other) noexcept {
  Cancel();
  clock_ = std::exchange(other.clock_, nullptr);
  key_ = other.key_;
  return *this;
}

void Timer::Cancel() {
  // The callback may own other Timers, so it is destroyed only once it is out of the queue.
  Clock* clock = std::exchange(clock_, nullptr);
  if (clock != nullptr && !clock->queue_.empty() && key_ >= clock->queue_.begin()->first) {
    clock->queue_.extract(key_);
  }
}

Timer Clock::At(Time time, std::function<void()> callback) {
  const Timer::Key key(std::max(time, Now()), ++scheduled_);
  queue_.emplace(key, std::move(callback));
  return {this, key};
}

Timer Clock::After(Duration delay, std::function<void()> callback) {
  return At(Now() + delay, std::move(callback));
}

Clock::Sleeper Clock::Sleep(Duration delay) { return {*this, Now() + delay}; }
Clock::Sleeper Clock::SleepUntil(Time time) { return {*this, time}; }

void Clock::RunUntil(Time deadline) {
  do {
    Step(deadline);
  } while (Now() < deadline);
}

Time Clock::NextDue() const { return queue_.empty() ? Time::max() : queue_.begin()->first.first; }

void Clock::RunNext() { queue_.extract(queue_.begin()).mapped()(); }

void VirtualClock::Step(Time limit) {
  now_ = std::max(now_, std::min(NextDue(), limit));
  for (std::uint64_t done = 0; NextDue() <= now_ && NextDue() != Time::max(); ++done) {
    if (done == spin_limit_) {
      throw SpinError(
          fmt::format("a program is spinning: {} tasks ran without time advancing", done));
    }
    RunNext();
  }
}

}  // namespace arcsim
