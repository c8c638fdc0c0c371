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

// Answers any request with the metrics of a sandboxed process. Reading them takes no time, as in
// simulation, and a request that is under way survives the relay's destruction.
class MetricsRelay final : public Transport {
 public:
  enum class Scraping {
    // For virtual time, in which a scrape takes none.
    kOnRequest,
    // For real time: several times a second, and a request gets the latest text.
    kPeriodic,
    kStopped,
  };

  MetricsRelay(net::IoClock& clock, const NetworkNamespace& network, Endpoint source,
               Scraping scraping);
  ~MetricsRelay() override { Stop(); }

  // From now on every request fails.
  void Stop();

  Task<Result<Response>> Send(Request request) override;

 private:
  struct Latest {
    Signal changed;
    Result<std::string> text = Status::Error("not scraped yet");
  };

  Task<> KeepScraping();
  Task<> Refresh(Duration timeout);
  Task<Result<std::string>> Scrape(Duration timeout);

  net::IoClock& clock_;
  const NetworkNamespace& network_;
  Endpoint source_;
  Scraping scraping_;
  std::optional<net::Socket> connection_;
  std::shared_ptr<Latest> latest_;
  TaskGroup tasks_;
};

}  // namespace arcsim::exec
