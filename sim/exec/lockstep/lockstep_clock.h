#pragma once

#include <atomic>
#include <set>
#include <string>
#include <vector>

#include "core/net/real/io_clock.h"

namespace arcsim::exec {

class ClockedProcess;

// Virtual time for a world that holds real processes. It stands still while anything computes. Once
// every process waits, no bytes are in flight and arcsim has no work due, it jumps to the earliest
// timer, arcsim's or a process's.
class LockstepClock final : public net::IoClock {
 public:
  // Step throws SpinError after `spin_limit` callbacks in one instant, and std::runtime_error once
  // `interrupted`, if there is one, is set.
  explicit LockstepClock(std::uint64_t spin_limit = 1'000'000,
                         const std::atomic<bool>* interrupted = nullptr)
      : spin_limit_(spin_limit), interrupted_(interrupted) {}

  Time Now() const override { return now_; }
  // Instants at which only the processes' own timers fire do not end a step.
  void Step(Time limit) override;

  // The names of the processes that never stopped computing, so that time was advanced while they
  // ran.
  const std::set<std::string>& busy_waiters() const { return busy_waiters_; }

  void Add(ClockedProcess& process) { processes_.push_back(&process); }
  void Remove(ClockedProcess& process) { std::erase(processes_, &process); }

 private:
  // Says whether arcsim had any work at this instant.
  bool RunInstant();
  // Says whether all processes came to wait within a few milliseconds of the wall's time.
  bool LetProcessesRun();
  bool HasBytesInFlight(bool arcsim_sent) const;

  Time now_ = VirtualClock::kEpoch;
  std::uint64_t spin_limit_;
  const std::atomic<bool>* interrupted_;
  std::vector<ClockedProcess*> processes_;
  std::set<std::string> busy_waiters_;
};

}  // namespace arcsim::exec
