#pragma once

#include "controller/releases/release.h"
#include "core/net/process.h"
#include "core/runtime/task.h"

namespace arcsim::scaleset {

// ARC's controller manager in its scale-set mode, as `release` behaves. It takes its flags from the
// process's argv and finds the API server as any program in a pod does. Returns the exit code: 0
// once asked to stop, 1 if it cannot start or loses its lease, and 2 for bad flags or a fatal
// panic.
Task<int> RunController(Process& process, releases::Release release);

}  // namespace arcsim::scaleset
