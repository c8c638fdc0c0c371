#include "sim/commands/common/listen.h"

#include "core/base/input_error.h"

namespace arcsim::cli {

net::Acceptor ListenOrThrow(net::RealClock& clock, int port) {
  Result<net::Acceptor> acceptor = net::Acceptor::Listen(clock, port);
  if (!acceptor.ok()) throw InputError(acceptor.status().message());
  return *std::move(acceptor);
}

}  // namespace arcsim::cli
