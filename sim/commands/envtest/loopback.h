#pragma once

#include <string>

#include "core/net/real/socket.h"

namespace arcsim::envtest {

bool IsLoopback(const std::string& host);
// Throws InputError unless the host, which `flag` gave, is loopback and the port is free.
net::Acceptor ListenOnLoopback(net::RealClock& clock, const std::string& flag,
                               const std::string& host, int port);

}  // namespace arcsim::envtest
