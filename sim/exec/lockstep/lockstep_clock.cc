#include "sim/exec/lockstep/lockstep_clock.h"

#include <algorithm>
#include <thread>

#include <fmt/format.h>
#include <poll.h>

#include "sim/exec/lockstep/clocked_process.h"

namespace arcsim::exec {
namespace {

// How long, on the wall's clock, processes run before arcsim looks at its sockets and pipes again.
// A process may be blocked on one of them, as on a pipe that its log has filled.
constexpr std::chrono::milliseconds kTurn = 2ms;
constexpr int kManyRounds = 1000;

}  // namespace

void LockstepClock::Step(Time limit) {
  while (true) {
    Time next = std::min(NextDue(), limit);
    for (const ClockedProcess* process : processes_) next = std::min(next, process->NextTimeout());
    now_ = std::max(now_, next);
    if (RunInstant() || now_ >= limit) return;
  }
}

// The order matters. Once the processes wait and no packet is on its way, nothing can change by
// itself, so a look at every socket that then finds nothing proves that the instant is over.
bool LockstepClock::RunInstant() {
  std::uint64_t callbacks = 0;
  bool arcsim_sent = false;
  for (int round = 0;; ++round) {
    if (interrupted_ != nullptr && *interrupted_) throw std::runtime_error("interrupted");
    for (; NextDue() <= now_ && NextDue() != Time::max(); ++callbacks) {
      if (callbacks == spin_limit_) {
        throw SpinError(
            fmt::format("a program is spinning: {} tasks ran without time advancing", callbacks));
      }
      RunNext();
    }
    if (round == 0) std::ranges::for_each(processes_, &ClockedProcess::WakeReady);
    // A process can also spin by waiting, again and again, for no time at all.
    if (round > kManyRounds) std::ranges::for_each(processes_, &ClockedProcess::RequireProgress);
    const bool idle = LetProcessesRun();
    if (PollOutside()) {
      arcsim_sent = true;
      continue;
    }
    const bool in_flight = idle && HasBytesInFlight(std::exchange(arcsim_sent, false));
    const bool woke = std::ranges::count_if(processes_, &ClockedProcess::WakeReady) > 0;
    arcsim_sent = PollOutside() || arcsim_sent;
    if (idle && !in_flight && !woke && !arcsim_sent) return callbacks > 0;
    if (in_flight && !woke) std::this_thread::sleep_for(50us);
  }
}

bool LockstepClock::LetProcessesRun() {
  const auto turn_ends = std::chrono::steady_clock::now() + kTurn;
  std::vector<ClockedProcess*> running = processes_;
  std::vector<pollfd> traps;
  while (true) {
    std::erase_if(running, [](const ClockedProcess* process) { return process->IsIdle(); });
    if (running.empty()) return true;
    if (std::chrono::steady_clock::now() >= turn_ends) break;
    traps.clear();
    for (const ClockedProcess* process : running) {
      traps.push_back({.fd = process->trap_descriptor(), .events = POLLIN});
    }
    poll(traps.data(), traps.size(), kTurn.count());
    for (std::size_t i = 0; i < traps.size(); ++i) {
      if ((traps[i].revents & POLLIN) != 0) running[i]->TakeCall();
    }
  }
  std::ranges::for_each(running, &ClockedProcess::RequireProgress);
  if (!std::ranges::all_of(running, &ClockedProcess::IsBusyWaiting)) return false;
  for (const ClockedProcess* process : running) busy_waiters_.insert(process->name());
  return true;
}

// Every process is asked, since each remembers its own answer.
bool LockstepClock::HasBytesInFlight(bool arcsim_sent) const {
  return std::ranges::count_if(processes_, [&](ClockedProcess* process) {
           return process->HasBytesInFlight(arcsim_sent);
         }) > 0;
}

}  // namespace arcsim::exec
