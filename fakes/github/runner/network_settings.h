#pragma once

#include <string>
#include <string_view>

#include "core/net/process.h"

// How the runner reaches GitHub. It is a .NET program, and its rules are not those of ARC's Go.
namespace arcsim::github {

// The proxy that its variables give for `origin`, and the certificates that it has been told of.
Dialing RunnerDialing(const Process& process, std::string_view origin);

// A failure to connect, in the runner's words.
std::string RunnerConnectionError(const Status& failure);

}  // namespace arcsim::github
