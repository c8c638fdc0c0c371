#include "sim/exec/lockstep/stall_detector.h"

#include <ctime>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/exec/proc_file.h"

namespace arcsim::exec {

StallDetector::StallDetector(pid_t process, std::function<bool(pid_t)> is_waiting)
    : process_(process), is_waiting_(std::move(is_waiting)) {}

Status StallDetector::Check(Time now) {
  const Duration cpu = CpuTime();
  const WallTime wall = std::chrono::steady_clock::now();
  const bool new_instant = std::exchange(instant_, now) != now;
  if (new_instant && !busy_waiting_) cpu_at_instant_ = cpu;
  busy_waiting_ = cpu - cpu_at_instant_ > kBusyWaitAfter;
  if (std::exchange(cpu_last_seen_, cpu) != cpu || new_instant) last_progress_ = wall;

  if (cpu - cpu_at_instant_ > kMostComputing) {
    return Status::Error(fmt::format("it is spinning: it has used {} of CPU time without waiting",
                                     FormatDuration(kMostComputing)));
  }
  if (wall - last_progress_ < kLongestBlock) return {};
  last_progress_ = wall;
  const std::optional<std::int64_t> syscall = BlockingSyscall();
  if (!syscall) return {};
  return Status::Error(fmt::format(
      "it is blocked in system call {}, which arcsim cannot put on its clock", *syscall));
}

Duration StallDetector::CpuTime() const {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process_, &clock) != 0 || clock_gettime(clock, &used) != 0) return {};
  return std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec);
}

std::optional<std::int64_t> StallDetector::BlockingSyscall() const {
  std::optional<std::int64_t> blocking;
  std::error_code ended;
  for (const auto& entry :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process_), ended)) {
    const auto thread = static_cast<pid_t>(ParseInt(entry.path().filename().string()).value_or(0));
    if (is_waiting_(thread)) continue;
    // A thread that waits for a core or for the disk is not in state S, and is only slow.
    if (!Contains(ProcFile(thread, "status").Read(), "\nState:\tS")) return std::nullopt;
    const std::string call = ProcFile(thread, "syscall").Read();
    blocking = ParseInt(call.substr(0, call.find(' ')));
  }
  return blocking;
}

}  // namespace arcsim::exec
