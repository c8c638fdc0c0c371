#pragma once

#include "core/net/real/socket.h"

namespace arcsim::cli {

// Listens on 127.0.0.1. Port 0 takes any free one. Throws InputError if the port cannot be bound.
net::Acceptor ListenOrThrow(net::RealClock& clock, int port);

}  // namespace arcsim::cli
