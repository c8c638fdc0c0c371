#pragma once

#include <vector>

#include "controller/legacy/context.h"

namespace arcsim::legacy {

// Keeps a RunnerReplicaSet's number of Runners. It removes only those that are not busy.
class ReplicaSetReconciler {
 public:
  ReplicaSetReconciler(const Context& context, runtime::Cache& runners);

  Outcome Reconcile(kube::Object set);

 private:
  Result<std::vector<kube::Object>> RunnersOf(const kube::Object& set) const;
  Task<Status> ScaleDown(kube::Object set, std::vector<kube::Object> runners, std::int64_t count);

  const Context& context_;
  const runtime::Cache& runners_;
  const runtime::Cache::Index& by_set_;
};

}  // namespace arcsim::legacy
