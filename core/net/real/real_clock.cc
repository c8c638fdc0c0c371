#include "core/net/real/real_clock.h"

#include <algorithm>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <fcntl.h>
#include <fmt/format.h>

namespace arcsim::net {
namespace {

constexpr int kCallbacksPerInstant = 1'000'000;

}  // namespace

RealClock::RealClock(Start start)
    : io_(std::make_unique<boost::asio::io_context>(1)), now_(VirtualClock::kEpoch) {
  if (start == Start::kVirtual) return;
  now_ = std::chrono::system_clock::now();
  GoLive();
}

RealClock::~RealClock() = default;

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
    WaitForNews(next);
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

void RealClock::WaitForNews(Time until) {
  // Without work of its own, an io_context would stop instead of waiting.
  const auto busy = boost::asio::make_work_guard(*io_);
  io_->restart();
  if (const Time now = Now(); until > now) io_->run_one_for(std::min<Duration>(until - now, 1h));
  io_->poll();
}

void RealClock::RunInstant() {
  for (int callbacks = 0; NextDue() <= now_; ++callbacks) {
    if (callbacks == kCallbacksPerInstant) {
      throw SpinError(fmt::format("{} callbacks ran without time advancing", callbacks));
    }
    RunNext();
  }
}

Task<Status> RealClock::Readable(int descriptor) {
  // Asio closes what it is given, and two waits on one descriptor must not collide.
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) co_return Status::Error(std::generic_category().message(errno));
  boost::asio::posix::stream_descriptor watched(*io_, copy);
  const auto ready = std::make_shared<Latch>(*this);
  watched.async_wait(boost::asio::posix::stream_descriptor::wait_read,
                     [ready](boost::system::error_code) { ready->Set(); });
  co_await ready->Wait();
  co_return Status();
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
