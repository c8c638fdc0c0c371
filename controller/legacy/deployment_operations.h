#pragma once

#include <vector>

#include "controller/legacy/context.h"

// What the RunnerDeployment reconciler does, with ARC's log lines and Events.
namespace arcsim::legacy {

Result<Json> DesiredReplicaSet(const Context& context, const kube::Object& deployment);
// These two return `next` if they succeed.
Outcome CreateReplicaSet(const Context& context, Json set, Next next);
Outcome UpdateReplicaSet(const Context& context, kube::Object set, Json spec, Next next);

// For a RunnerReplicaSet that has lost its template hash.
Next WaitForManualRepair(const Context& context);
Next WaitForRollout(const Context& context);

// These two take all of the deployment's `sets`, newest first.
Task<Status> DeleteOldReplicaSets(const Context& context, kube::Object deployment,
                                  std::vector<kube::Object> sets);
Outcome UpdateDeploymentStatus(const Context& context, kube::Object deployment,
                               std::vector<kube::Object> sets);

}  // namespace arcsim::legacy
