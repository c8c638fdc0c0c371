#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include <sys/types.h>

#include "core/base/status.h"
#include "core/base/time.h"

namespace arcsim::exec {

// Notices a process that will never let virtual time move on. It goes by the CPU time that the
// process has used and by what its threads are doing, so a busy machine does not set it off.
class StallDetector {
 public:
  // After this much CPU time without waiting, a process is taken to be looping until something
  // happens, and time passes so that it can. controller-runtime does that if it is stopped while
  // its caches fill.
  static constexpr Duration kBusyWaitAfter = 2s;
  // How much CPU time a process may use without waiting.
  static constexpr Duration kMostComputing = 10s;
  // How long, on the wall's clock, it may sleep in a system call that is not trapped.
  static constexpr Duration kLongestBlock = 5s;

  // `is_waiting` says whether a thread is stopped in a call that arcsim will answer.
  StallDetector(pid_t process, std::function<bool(pid_t thread)> is_waiting);

  // To be called again and again while virtual time stands at `now`. Fails with what is wrong.
  Status Check(Time now);
  bool is_busy_waiting() const { return busy_waiting_; }
  // To be called once all its threads wait again.
  void EndBusyWait() { busy_waiting_ = false; }

 private:
  using WallTime = std::chrono::steady_clock::time_point;

  Duration CpuTime() const;
  // The system call that a thread is blocked in, if one is and no other thread can run.
  std::optional<std::int64_t> BlockingSyscall() const;

  pid_t process_;
  std::function<bool(pid_t)> is_waiting_;
  Time instant_;
  Duration cpu_at_instant_{};
  Duration cpu_last_seen_{};
  WallTime last_progress_;
  bool busy_waiting_ = false;
};

}  // namespace arcsim::exec
