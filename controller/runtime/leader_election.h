#pragma once

#include <optional>
#include <string>

#include "core/client/client.h"
#include "core/net/process.h"

namespace arcsim::runtime {

// Holds a Lease as client-go does with controller-runtime's timings: tried every 2 s, given up
// after 10 s without a renewal, and taken from a holder that has been silent for 15 s. It is not
// released on exit, so a successor always waits.
class LeaderElection {
 public:
  LeaderElection(Process& process, kube::Client& client, kube::Key lease, bool times_out_requests);

  // Returns once this process leads.
  Task<> Acquire();
  // Returns once it no longer does.
  Task<> RenewUntilLost();

 private:
  Task<Result<kube::Object>> Await(Task<Result<kube::Object>> request);
  Task<bool> TryToLead();
  Task<> Renew();
  Task<bool> WriteLease(Task<Result<kube::Object>> write, std::string_view failure);
  Task<> RecordLeaderEvent();
  Json DesiredLease() const;
  void Observe(const kube::Object& lease);
  bool leading() const;
  bool lease_is_valid() const;

  Process& process_;
  kube::Client& client_;
  kube::Key key_;
  bool times_out_requests_;
  std::string identity_;
  std::optional<kube::Object> observed_;
  Time observed_at_;
};

}  // namespace arcsim::runtime
