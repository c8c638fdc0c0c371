#pragma once

#include <string>
#include <string_view>

#include "core/net/process.h"
#include "core/runtime/timings.h"

namespace arcsim::github {

// Whether a container would start GitHub's runner. It must have a JIT config, or a legacy runner's
// name and token. Then it does unless its command plainly does something else.
bool IsRunner(const Strings& command, const Strings& args, const StringMap& env);

// GitHub's runner: it connects, takes one job and exits. (A legacy runner that is not ephemeral
// takes job after job.) Its version is the tag of `image`, or the latest if that is not a version.
Task<int> RunRunner(Process& process, Timings timings, std::string image);

}  // namespace arcsim::github
