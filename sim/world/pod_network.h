#pragma once

#include <memory>
#include <string>

#include "core/net/http.h"
#include "core/runtime/clock.h"
#include "core/runtime/timings.h"

namespace arcsim::sim {

// The network as programs in pods see it: the API server at its address, GitHub at every other, and
// a delay each way. If a caller is killed during the first delay, the server never gets its
// request. If it is killed during the second, the request has been carried out.
class PodNetwork final : public Transport {
 public:
  PodNetwork(Clock& clock, Random random, const Timings& timings, std::string api_origin,
             Transport& api_server, Transport& github);

  Task<Result<Response>> Send(Request request) override;

  // Holds watch events back this much longer. Setting it lower releases those that are then due.
  void SetWatchLag(Duration lag);

 private:
  class DelayedWatch;
  struct Lag;

  Clock& clock_;
  Random random_;
  Timings timings_;
  std::string api_origin_;
  Transport& api_server_;
  Transport& github_;
  std::shared_ptr<Lag> lag_;
};

}  // namespace arcsim::sim
