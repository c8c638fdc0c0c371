#include "core/net/real/real_clock.h"

#include <algorithm>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/format.h>

namespace arcsim::net {
namespace {

constexpr int kCallbacksPerInstant = 1'000'000;

}  // namespace

RealClock::RealClock(Start start) : now_(VirtualClock::kEpoch) {
  if (start == Start::kVirtual) return;
  now_ = std::chrono::system_clock::now();
  GoLive();
}

void RealClock::GoLive() {
  if (!read_at_) read_at_ = std::chrono::steady_clock::now();
}

Time RealClock::Now() const {
  if (!read_at_ || in_instant_) return now_;
  return now_ + (std::chrono::steady_clock::now() - *read_at_);
}

void RealClock::Step(Time limit) {
  const Time next = std::min(NextDue(), limit);
  if (read_at_) {
    WaitForIo(next);
    const auto reading = std::chrono::steady_clock::now();
    now_ += reading - std::exchange(*read_at_, reading);
  } else {
    now_ = std::max(now_, next);
  }
  in_instant_ = true;
  try {
    RunInstant();
  } catch (...) {
    in_instant_ = false;
    throw;
  }
  in_instant_ = false;
}

void RealClock::RunUntilSet(const Latch& latch) {
  while (!latch.is_set()) Step(Time::max());
}

void RealClock::WaitForIo(Time until) {
  // Without work of its own, an io_context would stop instead of waiting.
  const auto busy = boost::asio::make_work_guard(io());
  io().restart();
  if (const Time now = Now(); until > now) io().run_one_for(std::min<Duration>(until - now, 1h));
  io().poll();
}

void RealClock::RunInstant() {
  for (int callbacks = 0; NextDue() <= now_; ++callbacks) {
    if (callbacks == kCallbacksPerInstant) {
      throw SpinError(fmt::format("{} callbacks ran without time advancing", callbacks));
    }
    RunNext();
  }
}

struct SignalCatcher::State {
  explicit State(RealClock& clock) : signals(clock.io()), caught(clock) {}

  boost::asio::signal_set signals;
  Latch caught;
};

SignalCatcher::SignalCatcher(RealClock& clock, const std::vector<int>& signals)
    : state_(std::make_shared<State>(clock)) {
  for (const int signal : signals) state_->signals.add(signal);
  state_->signals.async_wait([weak = std::weak_ptr(state_)](boost::system::error_code, int) {
    if (const auto state = weak.lock()) state->caught.Set();
  });
}

SignalCatcher::~SignalCatcher() = default;

Latch& SignalCatcher::caught() { return state_->caught; }

}  // namespace arcsim::net
