#include "sim/exec/lockstep/clocked_process.h"

#include <fmt/format.h>
#include <sys/syscall.h>

#include "sim/exec/lockstep/lockstep_clock.h"

namespace arcsim::exec {

CannotFollowProcess::CannotFollowProcess(const std::string& process, Status cause)
    : SpinError(fmt::format(
          "{} keeps virtual time from passing: {}; `--exec-clock real` runs it on the wall's clock",
          process, cause.message())),
      cause_(std::move(cause)) {}

ClockedProcess::ClockedProcess(LockstepClock& clock, std::string name, Descriptor trap)
    : clock_(clock), name_(std::move(name)), trap_(std::move(trap)) {
  clock_.Add(*this);
}

ClockedProcess::~ClockedProcess() { clock_.Remove(*this); }

void ClockedProcess::Follow(pid_t process, std::function<bool()> has_unsent_bytes) {
  const auto is_waiting = [this](pid_t thread) { return waiting_ && waiting_->Includes(thread); };
  program_ = Program{.id = process,
                     .handle = OpenProcessHandle(process),
                     .threads = ProcFile(process, "task"),
                     .loopback = LoopbackCounters(process),
                     .stalls = StallDetector(process, is_waiting),
                     .has_unsent_bytes = std::move(has_unsent_bytes)};
}

void ClockedProcess::DeliverSignal() {
  if (waiting_) waiting_->InterruptAll(clock_.Now());
}

void ClockedProcess::LeaveStopped() {
  DeliverSignal();
  clock_.Remove(*this);
}

void ClockedProcess::TakeCall() {
  const std::optional<TrappedCall> call = trap_.Receive();
  if (!call) return;
  has_run_ = true;
  if (!IsOwnThread(call->thread)) return trap_.PassToKernel(call->id);
  if (call->syscall == Syscall::kExitGroup) {
    exiting_ = true;
  } else if (call->syscall == Syscall::kArchPrctl) {
    if (call->thread == program_->id) clock_replaced_ = ReplaceClock();
    Require(clock_replaced_);
  } else if (waiting_) {
    Require(waiting_->Take(*call, clock_.Now()));
    if (IsBusyWaiting() && IsIdle()) program_->stalls.EndBusyWait();
    return;
  }
  trap_.PassToKernel(call->id);
}

bool ClockedProcess::IsOwnThread(pid_t thread) {
  if (!program_) return false;
  if (known_threads_.contains(thread)) return true;
  if (access(fmt::format("/proc/{}/task/{}", program_->id, thread).c_str(), F_OK) != 0)
    return false;
  known_threads_.insert(thread);
  return true;
}

Status ClockedProcess::ReplaceClock() {
  // Trying this now, on standard output, finds a ban on it before the program has done anything.
  const Descriptor copy(
      static_cast<int>(syscall(SYS_pidfd_getfd, program_->handle.get(), STDOUT_FILENO, 0)));
  if (!copy.is_open()) return SystemFailure("copying a process's descriptor");
  ARCSIM_ASSIGN(ProcessMemory memory,
                ProcessMemory::OpenAndReplaceClock(program_->id, clock_.Now()));
  waiting_.emplace(trap_, program_->handle.get(), std::move(memory));
  return {};
}

bool ClockedProcess::WakeReady() { return waiting_ && waiting_->WakeReady(clock_.Now()); }

// Only a running thread can start another, so the count cannot change once it matches.
bool ClockedProcess::IsIdle() const {
  return waiting_ && !exiting_ && waiting_->size() > 0 &&
         waiting_->size() == program_->threads.CountFolders();
}

bool ClockedProcess::HasBytesInFlight(bool arcsim_sent) {
  // Most wakes are for a timer of the program's own, and send nothing.
  const bool program_sent = std::exchange(has_run_, false) && program_->loopback.HasNewPackets();
  if (!program_sent && !arcsim_sent && !in_flight_) return false;
  in_flight_ = program_->has_unsent_bytes() || program_->loopback.HasPacketInFlight();
  return in_flight_;
}

void ClockedProcess::RequireProgress() {
  if (program_) Require(program_->stalls.Check(clock_.Now()));
}

Time ClockedProcess::NextTimeout() const {
  constexpr Duration kBusyWaitStep = 10ms;
  const Time next = waiting_ ? waiting_->NextTimeout() : Time::max();
  return IsBusyWaiting() ? std::min(next, clock_.Now() + kBusyWaitStep) : next;
}

void ClockedProcess::Require(const Status& status) const {
  if (!status.ok()) throw CannotFollowProcess(name_, status);
}

}  // namespace arcsim::exec
