#pragma once

#include <cstdint>

#include "controller/github/message.h"
#include "controller/listener/config.h"
#include "controller/listener/replica_calculator.h"
#include "core/client/client.h"

namespace arcsim::listener {

// The listener's two writes to Kubernetes.
class Scaler {
 public:
  Scaler(Process& process, const releases::ListenerTraits& traits, const Config& config,
         kube::ClientConfig kube);

  // Notes the job on its EphemeralRunner, if that still exists.
  Task<Status> RecordJob(const actions::JobMessage& job);
  // Patches the EphemeralRunnerSet, and returns the number of runners asked for, if it did.
  Task<Result<std::optional<std::int64_t>>> Scale(PollResult poll);

 private:
  Task<Status> Send(Task<Result<kube::Object>> patch);

  Process& process_;
  bool reports_job_id_;
  kube::Key runner_set_;
  RunnerLimits limits_;
  ReplicaCalculator calculator_;
  kube::Client kube_;
  TokenBucket bucket_;
};

}  // namespace arcsim::listener
