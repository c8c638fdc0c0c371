#include "controller/legacy/deployment_operations.h"

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/kube/names.h"

namespace arcsim::legacy {

Result<Json> DesiredReplicaSet(const Context& context, const kube::Object& deployment) {
  ARCSIM_ASSIGN(const kube::Object typed, context.Decode(names::kLegacyDeployments, deployment));
  Json spec = typed.spec();
  Json& runner = spec["template"];
  for (const std::string& label : context.settings.common_labels) {
    runner["spec"]["labels"].push_back(label);
  }
  const std::string hash = kube::SafeHash(Dump(runner));
  Json& labels = runner["metadata"]["labels"];
  labels[names::kLegacyTemplateHashLabel] = hash;
  labels[names::kLegacyDeploymentLabel] = deployment.name();
  if (!Has(spec, "selector"))
    spec["selector"]["matchLabels"][names::kLegacyDeploymentLabel] = deployment.name();
  spec["selector"]["matchLabels"][names::kLegacyTemplateHashLabel] = hash;

  Json metadata = {{"generateName", deployment.name() + "-"},
                   {"namespace", deployment.ns()},
                   {"labels", labels}};
  metadata["ownerReferences"].push_back(kube::ControllerReference(deployment));
  return Json{{"metadata", std::move(metadata)}, {"spec", std::move(spec)}};
}

Outcome CreateReplicaSet(const Context& context, Json set, Next next) {
  const auto created = co_await context.kube.Create(names::kLegacyReplicaSets, std::move(set));
  ARCSIM_CO_TRY(
      context.LogIfFailed("Failed to create runnerreplicaset resource", created.status()));
  co_return next;
}

Outcome UpdateReplicaSet(const Context& context, kube::Object set, Json spec, Next next) {
  Json updated = set.json();
  updated["spec"] = std::move(spec);
  const auto written = co_await context.kube.Update(names::kLegacyReplicaSets, std::move(updated));
  ARCSIM_CO_TRY(
      context.LogIfFailed("Failed to update runnerreplicaset resource", written.status()));
  co_return next;
}

Next WaitForManualRepair(const Context& context) {
  context.log().Info(
      "Failed to get template hash of newest runnerreplicaset resource. It must be in an invalid "
      "state. Please manually delete the runnerreplicaset so that it is recreated");
  return Next::Done();
}

Next WaitForRollout(const Context& context) {
  context.log().Info("Waiting until the newest runnerreplicaset to be 100% available");
  return Next::Done();
}

Task<Status> DeleteOldReplicaSets(const Context& context, kube::Object deployment,
                                  std::vector<kube::Object> sets) {
  for (const kube::Object& old : std::span(sets).subspan(1)) {
    ARCSIM_CO_TRY(
        context.LogIfFailed("Failed to delete runnerreplicaset resource",
                            co_await context.kube.Delete(names::kLegacyReplicaSets, old.key())));
    context.events.Normal(deployment, "RunnerReplicaSetDeleted",
                          fmt::format("Deleted runnerreplicaset '{}'", old.name()));
    context.log().Info("Deleted runnerreplicaset");
  }
  co_return Status();
}

Outcome UpdateDeploymentStatus(const Context& context, kube::Object deployment,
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
      co_await context.SetStatus(names::kLegacyDeployments, deployment, std::move(status));
  if (patched.ok()) co_return Next::Done();
  context.log().Info("Failed to patch runnerdeployment status. Retrying immediately: " +
                     patched.message());
  co_return Next::Requeue();
}

}  // namespace arcsim::legacy
