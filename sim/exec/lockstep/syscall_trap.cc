#include "sim/exec/lockstep/syscall_trap.h"

#include <algorithm>
#include <cstddef>

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace arcsim::exec {
namespace {

// SECCOMP_IOCTL_NOTIF_SET_FLAGS and SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP, which came with Linux 6.6.
constexpr unsigned long kSetTrapFlags = SECCOMP_IOW(4, __u64);
constexpr unsigned long kWakeOnSameCore = 1;
// SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, which came with Linux 5.19.
constexpr unsigned long kWaitKillable = 1UL << 5U;

constexpr sock_filter Load(std::size_t offset) {
  return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<__u32>(offset));
}

constexpr sock_filter LoadArgument(std::size_t index) {
  return Load(offsetof(seccomp_data, args) + index * sizeof(__u64));
}

// A jump says how many instructions to skip if its test holds, and how many if it does not.
constexpr sock_filter JumpIf(Syscall call, __u8 equal, __u8 other) {
  return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<__u32>(call), equal, other);
}

constexpr std::array<sock_filter, 14> kFilter = {{
    Load(offsetof(seccomp_data, arch)),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 0, 11),
    Load(offsetof(seccomp_data, nr)),
    JumpIf(Syscall::kNanosleep, 8, 0),
    JumpIf(Syscall::kArchPrctl, 7, 0),
    JumpIf(Syscall::kExitGroup, 6, 0),
    JumpIf(Syscall::kFutex, 0, 2),
    LoadArgument(1),
    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, FUTEX_PRIVATE_FLAG, 3, 4),
    JumpIf(Syscall::kEpollPwait, 0, 3),
    LoadArgument(3),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
}};

}  // namespace

int SyscallTrap::InstallInThisProcess() {
  std::array instructions = kFilter;
  const sock_fprog program = {.len = instructions.size(), .filter = instructions.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_NEW_LISTENER | kWaitKillable, &program));
}

SyscallTrap::SyscallTrap(Descriptor listener) : listener_(std::move(listener)) {
  // arcsim and the process take turns, which is much faster on one core. An older kernel refuses
  // this hint, and is only slower.
  ioctl(listener_.get(), kSetTrapFlags, kWakeOnSameCore);
}

std::optional<TrappedCall> SyscallTrap::Receive() const {
  seccomp_notif received{};
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &received) != 0) return std::nullopt;
  TrappedCall call{.id = received.id,
                   .thread = static_cast<pid_t>(received.pid),
                   .syscall = static_cast<Syscall>(received.data.nr)};
  std::ranges::copy(received.data.args, call.arguments.begin());
  return call;
}

// Answering fails only if the caller has been killed, and then nobody needs the answer.
void SyscallTrap::Answer(std::uint64_t id, std::int64_t result) const {
  seccomp_notif_resp answer = {.id = id,
                               .val = std::max<std::int64_t>(result, 0),
                               .error = static_cast<__s32>(std::min<std::int64_t>(result, 0))};
  ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

void SyscallTrap::PassToKernel(std::uint64_t id) const {
  seccomp_notif_resp answer = {.id = id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

}  // namespace arcsim::exec
