#pragma once

#include <cstdint>

#include <sys/types.h>

#include "core/base/status.h"
#include "sim/exec/descriptor.h"

namespace arcsim::exec {

// A sandbox's network, worked from outside. A socket stays in the namespace that it was made in, so
// arcsim can hold ports in there with no relay and no interface that leads out. All sockets given
// are non-blocking.
class NetworkNamespace {
 public:
  // That of a process whose user namespace this user made.
  static Result<NetworkNamespace> Of(pid_t process);

  // Routes every IPv4 address to the namespace's own loopback.
  Status ClaimEveryAddress() const;

  // On every address. `type` is SOCK_STREAM or SOCK_DGRAM.
  Result<Descriptor> Listen(int type, std::uint16_t port) const;
  // To a TCP port that is open in there.
  Result<Descriptor> Connect(std::uint16_t port) const;

 private:
  NetworkNamespace(Descriptor network, Descriptor owner)
      : network_(std::move(network)), owner_(std::move(owner)) {}

  Result<Descriptor> OpenSocket(int family, int type) const;

  Descriptor network_;
  Descriptor owner_;
};

}  // namespace arcsim::exec
