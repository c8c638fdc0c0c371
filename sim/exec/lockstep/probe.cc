#include "sim/exec/lockstep/probe.h"

#include <sys/utsname.h>

#include "core/runtime/await.h"
#include "sim/exec/lockstep/clocked_process.h"
#include "sim/exec/lockstep/lockstep_clock.h"
#include "sim/exec/sandbox.h"

namespace arcsim::exec {
namespace {

Task<Status> RunEmptyProgram(LockstepClock& clock, Sandbox& sandbox) {
  ClockedProcess process(clock, "a shell", sandbox.TakeTrap());
  ARCSIM_CO_TRY(co_await sandbox.Prepare());
  process.Follow(sandbox.program(), [] { return false; });
  sandbox.Start();
  co_await sandbox.Wait();
  co_return process.clock_replaced();
}

}  // namespace

Status ProbeVirtualTime(const std::filesystem::path& bubblewrap) {
  utsname machine{};
  if (uname(&machine) != 0 || std::string_view(machine.machine) != "x86_64") {
    return Status::Error("it needs an x86-64 processor");
  }
  LockstepClock clock;
  Sandbox sandbox(clock, bubblewrap,
                  {.hostname = "probe", .argv = {"/bin/sh", "-c", ":"}, .trap_waits = true});
  try {
    return RunToCompletion(clock, RunEmptyProgram(clock, sandbox));
  } catch (const CannotFollowProcess& error) {
    return error.cause();
  }
}

}  // namespace arcsim::exec
