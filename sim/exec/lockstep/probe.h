#pragma once

#include <filesystem>

#include "core/base/status.h"

namespace arcsim::exec {

// Whether this machine lets a sandboxed program run on a LockstepClock, or why not. It tries one.
Status ProbeVirtualTime(const std::filesystem::path& bubblewrap);

}  // namespace arcsim::exec
