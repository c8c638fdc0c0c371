#include "controller/legacy/deployment_reconciler.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "core/kube/names.h"

namespace arcsim::legacy {
namespace {

constexpr Duration kRolloutRecheck = 5s;

bool IsNewer(const kube::Object& a, const kube::Object& b) {
  return a.created() != b.created() ? a.created() > b.created() : a.name() < b.name();
}

}  // namespace

DeploymentReconciler::DeploymentReconciler(const Context& context, runtime::Cache& sets)
    : context_(context), by_deployment_(sets.AddIndex(runtime::ByController(kRunnerDeployments))) {}

Outcome DeploymentReconciler::Reconcile(kube::Object deployment) {
  if (deployment.IsBeingDeleted()) co_return kube::Next::Done();
  ARCSIM_CO_ASSIGN(Json wanted, WantedSet(deployment));
  std::vector<kube::Object> sets = by_deployment_.Find(deployment.ns(), deployment.name());
  if (sets.empty()) co_return co_await CreateSet(std::move(wanted), kube::Next::Done());

  std::ranges::sort(sets, IsNewer);
  ARCSIM_CO_ASSIGN(const kube::Object newest, context_.Decode(kRunnerReplicaSets, sets.front()));
  if (!Has(newest.labels(), kTemplateHashLabel)) {
    context_.log().Info(
        "Failed to get template hash of newest runnerreplicaset resource. It must be in an invalid "
        "state. Please manually delete the runnerreplicaset so that it is recreated");
    co_return kube::Next::Done();
  }
  if (newest.label(kTemplateHashLabel) != Text(wanted, "metadata", "labels", kTemplateHashLabel)) {
    co_return co_await CreateSet(std::move(wanted), kube::Next::After(kRolloutRecheck));
  }
  if (At(newest.spec(), "selector") != At(wanted, "spec", "selector")) {
    co_return co_await UpdateSet(newest, At(wanted, "spec"), kube::Next::After(kRolloutRecheck));
  }
  const std::int64_t replicas = DesiredReplicas(deployment.spec());
  if (DesiredReplicas(newest.spec()) != replicas) {
    Json spec = newest.spec();
    spec["replicas"] = replicas;
    co_return co_await UpdateSet(newest, std::move(spec), kube::Next::Done());
  }

  if (sets.size() > 1 && Int(newest.status(), "readyReplicas") < replicas) {
    context_.log().Info("Waiting until the newest runnerreplicaset to be 100% available");
    co_return kube::Next::Done();
  }
  ARCSIM_CO_TRY(co_await DeleteOldSets(deployment, sets));
  co_return co_await ReportStatus(deployment, std::move(sets));
}

Result<Json> DeploymentReconciler::WantedSet(const kube::Object& deployment) const {
  ARCSIM_ASSIGN(const kube::Object typed, context_.Decode(kRunnerDeployments, deployment));
  Json spec = typed.spec();
  Json& runner = spec["template"];
  for (const std::string& label : context_.settings.common_labels) {
    runner["spec"]["labels"].push_back(label);
  }
  const std::string hash = kube::SafeHash(Dump(runner));
  Json& labels = runner["metadata"]["labels"];
  labels[kTemplateHashLabel] = hash;
  labels[kDeploymentNameLabel] = deployment.name();
  if (!Has(spec, "selector"))
    spec["selector"]["matchLabels"][kDeploymentNameLabel] = deployment.name();
  spec["selector"]["matchLabels"][kTemplateHashLabel] = hash;

  Json metadata = {{"generateName", deployment.name() + "-"},
                   {"namespace", deployment.ns()},
                   {"labels", labels}};
  metadata["ownerReferences"].push_back(kube::ControllerReference(deployment));
  return Json{{"metadata", std::move(metadata)}, {"spec", std::move(spec)}};
}

Outcome DeploymentReconciler::CreateSet(Json set, kube::Next next) {
  const auto created = co_await context_.kube.Create(kRunnerReplicaSets, std::move(set));
  ARCSIM_CO_TRY(context_.Logged("Failed to create runnerreplicaset resource", created.status()));
  co_return next;
}

Outcome DeploymentReconciler::UpdateSet(kube::Object set, Json spec, kube::Next next) {
  Json updated = set.json();
  updated["spec"] = std::move(spec);
  const auto written = co_await context_.kube.Update(kRunnerReplicaSets, std::move(updated));
  ARCSIM_CO_TRY(context_.Logged("Failed to update runnerreplicaset resource", written.status()));
  co_return next;
}

// `sets` are newest first, here and below.
Task<Status> DeploymentReconciler::DeleteOldSets(kube::Object deployment,
                                                 std::vector<kube::Object> sets) {
  for (const kube::Object& old : std::span(sets).subspan(1)) {
    ARCSIM_CO_TRY(context_.Logged("Failed to delete runnerreplicaset resource",
                                  co_await context_.kube.Delete(kRunnerReplicaSets, old.key())));
    context_.events.Normal(deployment, "RunnerReplicaSetDeleted",
                           fmt::format("Deleted runnerreplicaset '{}'", old.name()));
    context_.log().Info("Deleted runnerreplicaset");
  }
  co_return Status();
}

Outcome DeploymentReconciler::ReportStatus(kube::Object deployment,
                                           std::vector<kube::Object> sets) {
  std::int64_t current = 0;
  std::int64_t available = 0;
  for (const kube::Object& set : sets) {
    current += Int(set.status(), "replicas");
    available += Int(set.status(), "availableReplicas");
  }
  Json status = {{"desiredReplicas", DesiredReplicas(deployment.spec())},
                 {"replicas", current},
                 {"updatedReplicas", Int(sets.front().status(), "replicas")},
                 {"availableReplicas", available},
                 {"readyReplicas", available}};
  const Status patched =
      co_await context_.SetStatus(kRunnerDeployments, deployment, std::move(status));
  if (patched.ok()) co_return kube::Next::Done();
  context_.log().Info("Failed to patch runnerdeployment status. Retrying immediately: " +
                      patched.message());
  co_return kube::Next::Requeue();
}

}  // namespace arcsim::legacy
