#include "controller/legacy/deployment_reconciler.h"

#include <algorithm>

#include "controller/legacy/api.h"
#include "controller/legacy/deployment_operations.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"

namespace arcsim::legacy {
namespace {

constexpr Duration kRolloutRecheck = 5s;

bool IsNewer(const kube::Object& a, const kube::Object& b) {
  return a.created() != b.created() ? a.created() > b.created() : a.name() < b.name();
}

}  // namespace

DeploymentReconciler::DeploymentReconciler(const Context& context, runtime::Cache& sets)
    : context_(context),
      by_deployment_(sets.AddIndex(runtime::ByController(names::kLegacyDeployments))) {}

Outcome DeploymentReconciler::Reconcile(kube::Object deployment) {
  if (deployment.IsBeingDeleted()) co_return Next::Done();
  ARCSIM_CO_ASSIGN(Json wanted, DesiredReplicaSet(context_, deployment));
  std::vector<kube::Object> sets = by_deployment_.Find(deployment.ns(), deployment.name());
  if (sets.empty()) co_return co_await CreateReplicaSet(context_, std::move(wanted), Next::Done());

  std::ranges::sort(sets, IsNewer);
  ARCSIM_CO_ASSIGN(const kube::Object newest,
                   context_.Decode(names::kLegacyReplicaSets, sets.front()));
  if (!Has(newest.labels(), names::kLegacyTemplateHashLabel)) {
    co_return WaitForManualRepair(context_);
  }
  if (newest.label(names::kLegacyTemplateHashLabel) !=
      Text(wanted, "metadata", "labels", names::kLegacyTemplateHashLabel)) {
    co_return co_await CreateReplicaSet(context_, std::move(wanted), Next::After(kRolloutRecheck));
  }
  if (At(newest.spec(), "selector") != At(wanted, "spec", "selector")) {
    co_return co_await UpdateReplicaSet(context_, newest, At(wanted, "spec"),
                                        Next::After(kRolloutRecheck));
  }
  const std::int64_t replicas = DesiredReplicas(deployment.spec());
  if (DesiredReplicas(newest.spec()) != replicas) {
    Json spec = newest.spec();
    spec["replicas"] = replicas;
    co_return co_await UpdateReplicaSet(context_, newest, std::move(spec), Next::Done());
  }

  if (sets.size() > 1 && Int(newest.status(), "readyReplicas") < replicas) {
    co_return WaitForRollout(context_);
  }
  ARCSIM_CO_TRY(co_await DeleteOldReplicaSets(context_, deployment, sets));
  co_return co_await UpdateDeploymentStatus(context_, deployment, std::move(sets));
}

}  // namespace arcsim::legacy
