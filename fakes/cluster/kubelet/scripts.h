#pragma once

#include <optional>

#include "fakes/cluster/cluster.h"

// Commands are not run, but a few are so plain that what they would do is known.
namespace arcsim::cluster {

// The exit code of `false`, and of `sh -c "...; exit N"`. For anything else it is 0.
int ScriptedExitCode(const Launch& launch);

// How long a container's preStop hook takes if all that it does is sleep, and nothing otherwise.
std::optional<Duration> PreStopSleep(const Json& container);

}  // namespace arcsim::cluster
