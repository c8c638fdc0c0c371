#pragma once

#include <cstdint>
#include <vector>

#include "controller/legacy/context.h"

// What the RunnerReplicaSet reconciler does, with ARC's log lines and Events.
namespace arcsim::legacy {

Outcome CreateRegistrationOnlyRunner(const Context& context, kube::Object set, kube::Key key);
Next WaitForRegistrationOnlyRunner(const Context& context);
Task<Status> DeleteRegistrationOnlyRunner(const Context& context, kube::Key key);

// These two stop at the first failure.
Task<Status> CreateRunners(const Context& context, kube::Object set, std::int64_t count);
Task<Status> DeleteRunners(const Context& context, kube::Object set,
                           std::vector<kube::Key> runners);

Outcome UpdateReplicaSetStatus(const Context& context, kube::Object set,
                               const std::vector<kube::Object>& runners);

}  // namespace arcsim::legacy
