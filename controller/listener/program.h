#pragma once

#include "controller/releases/release.h"
#include "core/net/process.h"

namespace arcsim::listener {

// ARC's listener, as `release` has it. It reads the file at LISTENER_CONFIG_PATH, holds a session
// with GitHub and scales one EphemeralRunnerSet, until it is stopped or something fails.
Task<int> RunListener(Process& process, releases::Release release);

}  // namespace arcsim::listener
