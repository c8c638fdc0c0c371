#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/net/http.h"
#include "core/runtime/clock.h"
#include "core/runtime/timings.h"
#include "sim/world/egress.h"

namespace arcsim::sim {

// The network as programs in pods see it: the API server at its address, GitHub at every other, and
// a delay each way. If a caller is killed during the first delay, the server never gets its
// request. If it is killed during the second, the request has been carried out.
class PodNetwork final : public Transport {
 public:
  PodNetwork(Clock& clock, Random random, const Timings& timings, std::string api_origin,
             Transport& api_server, Transport& github, Egress egress = {});

  Task<Result<Response>> Send(Request request) override;

  // Holds watch events back this much longer. Setting it lower releases those that are then due.
  void SetWatchLag(Duration lag);
  // The connections that are open now go dead without a word, as when a NAT forgets them. New ones
  // work.
  void KillGitHubConnections() { ++github_epoch_; }
  void KillApiConnections();

 private:
  class DelayedWatch;
  struct Lag;

  Clock& clock_;
  Random random_;
  Timings timings_;
  std::string api_origin_;
  Transport& api_server_;
  Transport& github_;
  Egress egress_;
  std::shared_ptr<Lag> lag_;
  // It rises when the connections to GitHub die. A request that began before then gets no reply.
  int github_epoch_ = 0;
  std::vector<std::weak_ptr<DelayedWatch>> watches_;
};

}  // namespace arcsim::sim
