#pragma once

#include <string>

#include "core/net/process.h"
#include "core/runtime/task.h"

namespace arcsim::legacy {

// The versions of the legacy controller that arcsim models, oldest first: "0.19.0" and "0.20.0".
const Strings& Versions();

// ARC's controller manager in its legacy mode, as `version` behaves: the RunnerDeployment,
// RunnerReplicaSet and Runner reconcilers, and their admission webhooks on port 9443. Returns the
// exit code: 0 once asked to stop, 1 if it cannot start or `version` is not modelled, and 2 for bad
// flags.
Task<int> RunController(Process& process, std::string version);

}  // namespace arcsim::legacy
