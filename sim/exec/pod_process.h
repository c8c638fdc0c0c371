#pragma once

#include <filesystem>

#include "core/net/process.h"
#include "core/net/real/certificate.h"
#include "core/net/real/io_clock.h"
#include "sim/exec/binary.h"
#include "sim/world/programs.h"

namespace arcsim::exec {

// What stands in for the content of ARC's image.
struct RealProgram {
  std::filesystem::path bubblewrap;
  // Signs for every server that the process talks to.
  net::CertificateAuthority authority;
  Binary binary;
  sim::ArcBinary role;
  // Whether its arguments come from a built-in chart, which is made for one release.
  bool built_in_chart = true;
};

// Runs the binary as the container's program, on `clock`, which is the pod's; on a LockstepClock it
// runs in virtual time. The pod's stop is a SIGTERM, a hang a SIGSTOP, and cancelling the task a
// SIGKILL. Throws InputError if no sandbox can be made, or if the binary turns out not to fit the
// chart.
Task<int> RunInSandbox(net::IoClock& clock, RealProgram program, Process& pod);

}  // namespace arcsim::exec
