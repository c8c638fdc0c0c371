#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "core/runtime/clock.h"
#include "sim/exec/lockstep/loopback_counters.h"
#include "sim/exec/lockstep/stall_detector.h"
#include "sim/exec/lockstep/waiting_threads.h"

namespace arcsim::exec {

class LockstepClock;

// Thrown out of the clock when a process does something that virtual time cannot go on from.
class CannotFollowProcess : public SpinError {
 public:
  CannotFollowProcess(const std::string& process, Status cause);

  const Status& cause() const { return cause_; }

 private:
  Status cause_;
};

// A sandboxed program that runs on a LockstepClock for as long as this lives. Time stands still
// from its construction until the program waits, and from the program's exit until its destruction.
class ClockedProcess {
 public:
  // `name` is for messages. `trap` receives the calls of the sandbox and of all that runs in it.
  ClockedProcess(LockstepClock& clock, std::string name, Descriptor trap);
  ClockedProcess(const ClockedProcess&) = delete;
  ClockedProcess& operator=(const ClockedProcess&) = delete;
  ~ClockedProcess();

  // Says which process is about to exec the program. Others, such as its children, keep the wall's
  // clock. `has_unsent_bytes` tells whether arcsim's sockets still hold something for it.
  void Follow(pid_t process, std::function<bool()> has_unsent_bytes);
  // Call it after sending a signal, since a waiting thread does not see one until it is woken.
  void DeliverSignal();
  // Call it after sending SIGSTOP. From then on time passes without the program.
  void LeaveStopped();

  // Whether the program that was last started had its clock replaced, or why not.
  const Status& clock_replaced() const { return clock_replaced_; }

  // The rest is for the clock. It may throw CannotFollowProcess.
  int trap_descriptor() const { return trap_.descriptor(); }
  void TakeCall();
  bool WakeReady();
  bool IsIdle() const;
  bool IsBusyWaiting() const { return program_ && program_->stalls.is_busy_waiting(); }
  const std::string& name() const { return name_; }
  // Requires that it is idle. `arcsim_sent` is whether arcsim has used any socket at this instant.
  bool HasBytesInFlight(bool arcsim_sent);
  void RequireProgress();
  Time NextTimeout() const;

 private:
  struct Program {
    pid_t id;
    Descriptor handle;
    ProcFile threads;
    LoopbackCounters loopback;
    StallDetector stalls;
    std::function<bool()> has_unsent_bytes;
  };

  bool IsOwnThread(pid_t thread);
  Status ReplaceClock();
  void Require(const Status& status) const;

  LockstepClock& clock_;
  std::string name_;
  SyscallTrap trap_;
  std::optional<Program> program_;
  std::optional<WaitingThreads> waiting_;
  Status clock_replaced_ = Status::Error("the program did not start");
  std::set<pid_t> known_threads_;
  bool exiting_ = false;
  // Whether it has run since HasBytesInFlight was last called, and what that answered.
  bool has_run_ = false;
  bool in_flight_ = false;
};

}  // namespace arcsim::exec
