#pragma once

#include <functional>
#include <optional>

#include "core/net/http.h"
#include "core/runtime/trace.h"

namespace arcsim::sim {

// What a fault does to one request.
struct RequestFault {
  Duration delay{};
  // If not 0, the request never reaches the server, and gets this status.
  int code = 0;
  std::optional<Duration> retry_after;
  bool hang = false;
  // The server does the work, but the caller hears only that the connection broke.
  bool lose_reply = false;
};

// Every request to a fake server passes through this. It applies faults and writes the trace.
// `Call` is event::ApiRequest or event::GitHubCall.
template <class Call>
class Gateway final : public Transport {
 public:
  // Gives nothing for traffic that is neither traced nor open to faults.
  using Describer = std::function<std::optional<Call>(const Request&)>;
  using FaultSource = std::function<RequestFault(const Call&)>;

  Gateway(Clock& clock, Trace& trace, Transport& server, Describer describe)
      : clock_(clock), trace_(trace), server_(server), describe_(std::move(describe)) {}

  void set_fault_source(FaultSource source) { fault_source_ = std::move(source); }

  Task<Result<Response>> Send(Request request) override;

 private:
  Clock& clock_;
  Trace& trace_;
  Transport& server_;
  Describer describe_;
  FaultSource fault_source_;
};

using KubeGateway = Gateway<event::ApiRequest>;
using GitHubGateway = Gateway<event::GitHubCall>;
extern template class Gateway<event::ApiRequest>;
extern template class Gateway<event::GitHubCall>;

}  // namespace arcsim::sim
