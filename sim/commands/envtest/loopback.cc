#include "sim/commands/envtest/loopback.h"

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "sim/commands/common/listen.h"

namespace arcsim::envtest {

bool IsLoopback(const std::string& host) { return IsOneOf(host, {"127.0.0.1", "localhost"}); }

net::Acceptor ListenOnLoopback(net::RealClock& clock, const std::string& flag,
                               const std::string& host, int port) {
  if (!IsLoopback(host))
    throw InputError(fmt::format("{}: arcsim listens only on 127.0.0.1, not on {}", flag, host));
  return cli::ListenOrThrow(clock, port);
}

}  // namespace arcsim::envtest
