#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/exec/proc_file.h"

namespace arcsim::exec {

// Tells whether a sandbox's loopback still carries a packet. Linux delivers one within the call
// that sends it, unless the machine is busy, when it may leave that to a kernel thread.
class LoopbackCounters {
 public:
  explicit LoopbackCounters(pid_t process)
      : devices_(process, "net/dev"), counters_(process, "net/snmp") {}

  // Whether any packet has been sent since the last call. It costs far less than the next.
  bool HasNewPackets();
  bool HasPacketInFlight();

 private:
  ProcFile devices_;
  std::string devices_last_read_;
  ProcFile counters_;
  // Packets that the kernel dropped, and so will never count as delivered.
  std::int64_t dropped_ = 0;
  std::optional<std::chrono::steady_clock::time_point> in_flight_since_;
};

}  // namespace arcsim::exec
