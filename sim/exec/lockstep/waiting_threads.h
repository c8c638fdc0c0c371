#pragma once

#include <map>
#include <vector>

#include "sim/exec/lockstep/process_memory.h"
#include "sim/exec/lockstep/syscall_trap.h"

namespace arcsim::exec {

// Does the kernel's part of futex, epoll_pwait and nanosleep for one program, with timeouts in
// virtual time. No thread wakes unless this wakes it, so it knows exactly which ones are waiting.
class WaitingThreads {
 public:
  // The trap and `process_handle`, a pidfd, outlive it.
  WaitingThreads(const SyscallTrap& trap, int process_handle, ProcessMemory memory);

  // Answers the call, or keeps its thread waiting. Fails for a wait that it cannot imitate.
  Status Take(const TrappedCall& call, Time now);

  // Wakes each thread whose timeout has come or whose sockets have news, and says if there was one.
  bool WakeReady(Time now);
  // Wakes every thread as a signal does, so that one of them can handle it.
  void InterruptAll(Time now);

  std::size_t size() const { return waits_.size(); }
  bool Includes(pid_t thread) const;
  // Time::max() if no thread has a timeout.
  Time NextTimeout() const;

 private:
  struct Wait {
    TrappedCall call;
    Time deadline = Time::max();
  };

  Status TakeFutex(const TrappedCall& call, Time now);
  Status TakeEpoll(const TrappedCall& call, Time now);
  std::int64_t WakeFutex(std::uint64_t address, std::int64_t most, Time now);
  void WaitForTimespec(const TrappedCall& call, std::uint64_t address, Time from, Time now);
  int DeliverEvents(const TrappedCall& call) const;
  void Resume(const TrappedCall& call, std::int64_t result, Time now);

  const SyscallTrap& trap_;
  int process_handle_;
  ProcessMemory memory_;
  std::vector<Wait> waits_;
  // Our copies of the program's epoll descriptors, by its numbers. Go never closes one.
  std::map<std::uint64_t, Descriptor> epolls_;
};

}  // namespace arcsim::exec
