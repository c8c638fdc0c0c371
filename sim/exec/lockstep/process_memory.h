#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <sys/types.h>

#include "core/base/status.h"
#include "core/base/time.h"
#include "sim/exec/descriptor.h"

namespace arcsim::exec {

// The memory of a program that has just started, with its clock replaced. Go reads every clock
// through clock_gettime in the vDSO, the small library that Linux maps into each process. Writing
// to the vDSO gives the process a private copy, which here returns whatever SetClock last stored.
class ProcessMemory {
 public:
  // Requires that the process is stopped. Fails if this user may not trace it.
  static Result<ProcessMemory> OpenAndReplaceClock(pid_t process, Time now);

  void SetClock(Time now);

  // Nothing if the address is not mapped, or the process has ended.
  template <class Value>
  std::optional<Value> Read(std::uint64_t address) const {
    Value value{};
    const ssize_t size = pread(file_.get(), &value, sizeof value, static_cast<off_t>(address));
    return size == static_cast<ssize_t>(sizeof value) ? std::optional(value) : std::nullopt;
  }
  bool Write(std::uint64_t address, std::span<const std::byte> bytes) const;

 private:
  ProcessMemory(Descriptor file, std::uint64_t clock_address)
      : file_(std::move(file)), clock_address_(clock_address) {}

  Descriptor file_;
  std::uint64_t clock_address_;
  Time shown_;
};

}  // namespace arcsim::exec
