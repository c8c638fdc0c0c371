#include "sim/exec/lockstep/waiting_threads.h"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>
#include <linux/futex.h>
#include <sys/epoll.h>
#include <sys/syscall.h>

namespace arcsim::exec {
namespace {

// Far beyond the end of any run, yet small enough to add to a time.
constexpr std::int64_t kLongestTimeoutSeconds = 4'000'000'000;

}  // namespace

WaitingThreads::WaitingThreads(const SyscallTrap& trap, int process_handle, ProcessMemory memory)
    : trap_(trap), process_handle_(process_handle), memory_(std::move(memory)) {}

Status WaitingThreads::Take(const TrappedCall& call, Time now) {
  if (call.syscall == Syscall::kFutex) return TakeFutex(call, now);
  if (call.syscall == Syscall::kEpollPwait) return TakeEpoll(call, now);
  WaitForTimespec(call, call.arguments[0], now, now);
  return {};
}

// Go uses the plain operations. The C library, in a build with cgo, uses those with a bit set, and
// sets every bit.
Status WaitingThreads::TakeFutex(const TrappedCall& call, Time now) {
  const std::uint64_t address = call.arguments[0];
  const int operation = static_cast<int>(call.arguments[1]) & FUTEX_CMD_MASK;
  const auto value = static_cast<std::uint32_t>(call.arguments[2]);
  const std::uint64_t timeout = call.arguments[3];
  if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) {
    Resume(call, WakeFutex(address, value, now), now);
  } else if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET) {
    return Status::Error(fmt::format("it uses futex operation {}", operation));
  } else if (memory_.Read<std::uint32_t>(address) != value) {
    Resume(call, -EAGAIN, now);
  } else if (timeout == 0) {
    waits_.push_back({call});
  } else {
    WaitForTimespec(call, timeout, operation == FUTEX_WAIT ? now : Time(), now);
  }
  return {};
}

Status WaitingThreads::TakeEpoll(const TrappedCall& call, Time now) {
  Descriptor& copy = epolls_[call.arguments[0]];
  if (!copy.is_open()) {
    copy = Descriptor(
        static_cast<int>(syscall(SYS_pidfd_getfd, process_handle_, call.arguments[0], 0)));
    if (!copy.is_open()) return SystemFailure("copying its epoll descriptor");
  }
  const std::chrono::milliseconds timeout(static_cast<int>(call.arguments[3]));
  waits_.push_back({call, timeout < 0ms ? Time::max() : now + timeout});
  return {};
}

std::int64_t WaitingThreads::WakeFutex(std::uint64_t address, std::int64_t most, Time now) {
  std::int64_t woken = 0;
  std::erase_if(waits_, [&](const Wait& wait) {
    const bool wakes =
        woken < most && wait.call.syscall == Syscall::kFutex && wait.call.arguments[0] == address;
    if (!wakes) return false;
    Resume(wait.call, 0, now);
    ++woken;
    return true;
  });
  return woken;
}

void WaitingThreads::WaitForTimespec(const TrappedCall& call, std::uint64_t address, Time from,
                                     Time now) {
  const std::optional<timespec> timeout = memory_.Read<timespec>(address);
  if (!timeout) return Resume(call, -EFAULT, now);
  const std::chrono::seconds seconds(std::min(timeout->tv_sec, kLongestTimeoutSeconds));
  waits_.push_back({call, from + seconds + Duration(timeout->tv_nsec)});
}

bool WaitingThreads::WakeReady(Time now) {
  return std::erase_if(waits_, [&](const Wait& wait) {
           const int events =
               wait.call.syscall == Syscall::kEpollPwait ? DeliverEvents(wait.call) : 0;
           if (events == 0 && wait.deadline > now) return false;
           Resume(wait.call, wait.call.syscall == Syscall::kFutex ? -ETIMEDOUT : events, now);
           return true;
         }) > 0;
}

// Takes the events that are ready, stores them where the program asked, and gives their number.
int WaitingThreads::DeliverEvents(const TrappedCall& call) const {
  std::array<epoll_event, 128> events{};
  const int room = std::min<int>(static_cast<int>(call.arguments[2]), events.size());
  const int count = epoll_wait(epolls_.at(call.arguments[0]).get(), events.data(), room, 0);
  if (count <= 0) return 0;
  memory_.Write(call.arguments[1], std::as_bytes(std::span(events).first(count)));
  return count;
}

void WaitingThreads::InterruptAll(Time now) {
  for (const Wait& wait : std::exchange(waits_, {})) Resume(wait.call, -EINTR, now);
}

// The clock moves only while every thread waits, so it need not be shown until one is woken.
void WaitingThreads::Resume(const TrappedCall& call, std::int64_t result, Time now) {
  memory_.SetClock(now);
  trap_.Answer(call.id, result);
}

bool WaitingThreads::Includes(pid_t thread) const {
  return std::ranges::any_of(waits_, [&](const Wait& wait) { return wait.call.thread == thread; });
}

Time WaitingThreads::NextTimeout() const {
  return waits_.empty() ? Time::max() : std::ranges::min(waits_, {}, &Wait::deadline).deadline;
}

}  // namespace arcsim::exec
