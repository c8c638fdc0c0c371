#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <sys/types.h>

#include "sim/exec/descriptor.h"

namespace arcsim::exec {

// The system calls that are trapped, by their numbers on x86-64, the only processor supported.
enum class Syscall {
  kNanosleep = 35,
  // Every program calls it as it starts, before it can read a clock.
  kArchPrctl = 158,
  // Only a process's private futexes are trapped.
  kFutex = 202,
  kExitGroup = 231,
  // It is trapped only if it may block.
  kEpollPwait = 281,
};

// A system call whose thread is stopped until the call is answered.
struct TrappedCall {
  std::uint64_t id = 0;
  pid_t thread = 0;
  Syscall syscall{};
  std::array<std::uint64_t, 6> arguments{};
};

// Receives the system calls in which a Go program waits, through seccomp's user notification. Only
// a fatal signal ends a call that has been received, so a thread stays put until it is answered.
class SyscallTrap {
 public:
  // Traps the calls of the calling process and of all that it starts. Gives the descriptor that
  // receives them, or -1 with errno set. It is safe to call between fork and exec.
  static int InstallInThisProcess();

  explicit SyscallTrap(Descriptor listener);

  // It is readable when there is a call to receive.
  int descriptor() const { return listener_.get(); }

  // Requires a readable descriptor. Gives nothing if the caller was killed meanwhile.
  std::optional<TrappedCall> Receive() const;
  // Makes the call return `result`, or fail with an errno that is given as a negative number.
  void Answer(std::uint64_t id, std::int64_t result) const;
  // Lets the kernel perform the call after all.
  void PassToKernel(std::uint64_t id) const;

 private:
  Descriptor listener_;
};

}  // namespace arcsim::exec
