#include "core/runtime/clock.h"

#include <algorithm>

#include <fmt/format.h>

namespace arcsim {

Timer& Timer::operator=(Timer&& other) noexcept {
  Cancel();
  clock_ = std::exchange(other.clock_, nullptr);
  ticket_ = other.ticket_;
  return *this;
}

void Timer::Cancel() {
  // The callback may own other Timers, so it is destroyed only once it is out of the queue.
  Clock* clock = std::exchange(clock_, nullptr);
  if (clock != nullptr && clock->IsPending(ticket_)) clock->Take(ticket_);
}

Timer Clock::At(Time time, std::function<void()> callback) {
  if (free_slots_.empty()) {
    free_slots_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const Timer::Ticket ticket{++scheduled_, free_slots_.back()};
  free_slots_.pop_back();
  slots_[ticket.slot].number = ticket.number;
  slots_[ticket.slot].callback.swap(callback);

  const Time now = Now();
  if (time <= now && (ready_.empty() || ready_.back().time <= now)) {
    ready_.push_back({now, ticket});
  } else {
    later_.push_back({std::max(time, now), ticket});
    std::ranges::push_heap(later_, std::greater<>());
  }
  return {this, ticket};
}

std::function<void()> Clock::Take(Timer::Ticket ticket) {
  std::function<void()> callback = std::move(slots_[ticket.slot].callback);
  slots_[ticket.slot] = {};
  free_slots_.push_back(ticket.slot);

  const auto is_gone = [this](const Due& due) { return !IsPending(due.ticket); };
  while (!ready_.empty() && is_gone(ready_.front())) ready_.pop_front();
  while (!later_.empty() && is_gone(later_.front())) {
    std::ranges::pop_heap(later_, std::greater<>());
    later_.pop_back();
  }
  // Time limits are nearly always cancelled long before they reach the front.
  if (later_.size() > 2 * slots_.size()) {
    std::erase_if(later_, is_gone);
    std::ranges::make_heap(later_, std::greater<>());
  }
  return callback;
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

Time Clock::NextDue() const {
  if (ReadyComesFirst()) return ready_.front().time;
  return later_.empty() ? Time::max() : later_.front().time;
}

void Clock::RunNext() { Take((ReadyComesFirst() ? ready_.front() : later_.front()).ticket)(); }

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
