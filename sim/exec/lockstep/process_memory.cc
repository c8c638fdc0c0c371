#include "sim/exec/lockstep/process_memory.h"

#include <array>
#include <cstring>
#include <ctime>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/auxv.h>

#include "sim/exec/proc_file.h"

namespace arcsim::exec {
namespace {

// The new clock_gettime, which copies the 16 bytes that follow it to its caller's timespec:
// movups xmm0, [rip + 9]; movups [rsi], xmm0; xor eax, eax; ret
constexpr std::array<std::uint8_t, 16> kReadStoredTime = {0x0f, 0x10, 0x05, 9,    0,    0,   0,
                                                          0x0f, 0x11, 0x06, 0x31, 0xc0, 0xc3};

// The instruction `jmp to`, to stand at the address `from`.
std::array<std::uint8_t, 5> JumpInstruction(std::uint64_t from, std::uint64_t to) {
  std::array<std::uint8_t, 5> code = {0xe9};
  const auto distance = static_cast<std::int32_t>(to - (from + code.size()));
  std::memcpy(&code[1], &distance, sizeof distance);
  return code;
}

// Every process has the same vDSO, so arcsim's own shows where in it the function is.
Result<std::uint64_t> ClockGettimeOffset() {
  void* vdso = dlopen("linux-vdso.so.1", RTLD_LAZY | RTLD_NOLOAD);
  const void* function = vdso != nullptr ? dlsym(vdso, "__vdso_clock_gettime") : nullptr;
  if (function == nullptr) return Status::Error("this kernel has no vDSO");
  return reinterpret_cast<std::uint64_t>(function) - getauxval(AT_SYSINFO_EHDR);
}

}  // namespace

Result<ProcessMemory> ProcessMemory::OpenAndReplaceClock(pid_t process, Time now) {
  static const RE2 vdso_range(R"((?m)^(\w+)-(\w+) .*\[vdso\]$)");
  ARCSIM_ASSIGN(const std::uint64_t offset, ClockGettimeOffset());
  Descriptor file(open(fmt::format("/proc/{}/mem", process).c_str(), O_RDWR | O_CLOEXEC));
  if (!file.is_open()) return SystemFailure("opening a process's memory");
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  if (!RE2::PartialMatch(ProcFile(process, "maps").Read(), vdso_range, RE2::Hex(&start),
                         RE2::Hex(&end))) {
    return Status::Error("the process has no vDSO");
  }
  // The old function may be as short as one jump, so the new one goes into the unused bytes at the
  // end of the vDSO's last page.
  const std::uint64_t new_function = end - kReadStoredTime.size() - sizeof(timespec);
  const std::array jump = JumpInstruction(start + offset, new_function);
  ProcessMemory memory(std::move(file), new_function + kReadStoredTime.size());
  if (!memory.Write(new_function, std::as_bytes(std::span(kReadStoredTime))) ||
      !memory.Write(start + offset, std::as_bytes(std::span(jump)))) {
    return SystemFailure("writing to a process's vDSO");
  }
  memory.SetClock(now);
  return memory;
}

void ProcessMemory::SetClock(Time now) {
  if (std::exchange(shown_, now) == now) return;
  const timespec time = {.tv_sec = now.time_since_epoch() / 1s,
                         .tv_nsec = (now.time_since_epoch() % 1s).count()};
  Write(clock_address_, std::as_bytes(std::span(&time, 1)));
}

bool ProcessMemory::Write(std::uint64_t address, std::span<const std::byte> bytes) const {
  return pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(address)) ==
         std::ssize(bytes);
}

}  // namespace arcsim::exec
