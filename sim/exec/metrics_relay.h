#pragma once

#include <optional>
#include <string>

#include "core/net/process.h"
#include "core/net/real/socket.h"
#include "core/runtime/task_group.h"
#include "sim/exec/network_namespace.h"

namespace arcsim::exec {

// Where ARC's controller, by its flags, or its listener, by its configuration, serves metrics. The
// port is 0 if it does not.
Endpoint MetricsEndpointOf(const Process& pod, bool listener);

// Scrapes a sandboxed process several times a second, and answers any request with the latest text.
// So reading metrics takes no time, as in simulation, and cannot outlast the process.
class MetricsRelay final : public Transport {
 public:
  MetricsRelay(net::RealClock& clock, const NetworkNamespace& network, Endpoint source);

  Task<Result<Response>> Send(Request request) override;

 private:
  Task<> KeepScraping();
  Task<Result<std::string>> Scrape();

  net::RealClock& clock_;
  const NetworkNamespace& network_;
  Endpoint source_;
  std::optional<net::Socket> connection_;
  Result<std::string> latest_ = Status::Error("not scraped yet");
  TaskGroup tasks_;
};

}  // namespace arcsim::exec
