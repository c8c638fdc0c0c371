#include "controller/legacy/replica_set_operations.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"

namespace arcsim::legacy {
namespace {

Json ReplicaSetStatus(const std::vector<kube::Object>& runners) {
  const auto running = std::ranges::count_if(runners, [](const kube::Object& runner) {
    return Text(runner.status(), "phase") == names::kRunning;
  });
  return {{"replicas", runners.size()}, {"readyReplicas", running}, {"availableReplicas", running}};
}

Result<Json> NewRunner(const Context& context, const kube::Object& set) {
  ARCSIM_ASSIGN(const kube::Object typed, context.Decode(names::kLegacyReplicaSets, set));
  Json runner = At(typed.spec(), "template");
  Json& metadata = runner["metadata"];
  metadata["generateName"] = set.name() + "-";
  metadata["namespace"] = set.ns();
  metadata["ownerReferences"].push_back(kube::ControllerReference(set));
  return runner;
}

}  // namespace

Outcome CreateRegistrationOnlyRunner(const Context& context, kube::Object set, kube::Key key) {
  ARCSIM_CO_ASSIGN(Json runner, NewRunner(context, set));
  Json& metadata = runner["metadata"];
  metadata.erase("generateName");
  metadata.erase("labels");
  metadata["name"] = key.name;
  metadata["annotations"][names::kRegistrationOnlyAnnotation] = "true";
  const auto created = co_await context.kube.Create(names::kLegacyRunners, std::move(runner));
  ARCSIM_CO_TRY(
      context.LogIfFailed("Failed to create runner for scale from/to zero", created.status()));
  co_return Next::Done();
}

Next WaitForRegistrationOnlyRunner(const Context& context) {
  context.log().Info("Still waiting for the registration-only runner to be registered");
  return Next::Done();
}

Task<Status> DeleteRegistrationOnlyRunner(const Context& context, kube::Key key) {
  co_return context.LogIfFailed(
      "Retrying soon because we failed to delete registration-only runner",
      co_await context.kube.Delete(names::kLegacyRunners, key));
}

Task<Status> CreateRunners(const Context& context, kube::Object set, std::int64_t count) {
  context.log().Info(fmt::format("Creating {} runner(s)", count));
  ARCSIM_CO_ASSIGN(const Json runner, NewRunner(context, set));
  for (std::int64_t i = 0; i < count; ++i) {
    const auto created = co_await context.kube.Create(names::kLegacyRunners, runner);
    ARCSIM_CO_TRY(context.LogIfFailed("Failed to create runner resource", created.status()));
  }
  co_return Status();
}

Task<Status> DeleteRunners(const Context& context, kube::Object set,
                           std::vector<kube::Key> runners) {
  context.log().Info(fmt::format("Deleting {} runner(s)", runners.size()));
  for (const kube::Key& key : runners) {
    const Status deleted = co_await context.kube.Delete(names::kLegacyRunners, key);
    ARCSIM_CO_TRY(
        context.LogIfFailed("Failed to delete runner resource", deleted.Ignoring(kube::kNotFound)));
    context.events.Normal(set, "RunnerDeleted", fmt::format("Deleted runner '{}'", key.name));
  }
  co_return Status();
}

Outcome UpdateReplicaSetStatus(const Context& context, kube::Object set,
                               const std::vector<kube::Object>& runners) {
  const Status patched =
      co_await context.SetStatus(names::kLegacyReplicaSets, set, ReplicaSetStatus(runners));
  if (patched.ok()) co_return Next::Done();
  context.log().Info("Failed to update runnerreplicaset status. Retrying immediately: " +
                     patched.message());
  co_return Next::Requeue();
}

}  // namespace arcsim::legacy
