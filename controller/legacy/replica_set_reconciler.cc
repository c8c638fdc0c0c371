#include "controller/legacy/replica_set_reconciler.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/legacy/api.h"
#include "core/kube/selector.h"

namespace arcsim::legacy {
namespace {

// Until it is this old, a runner that has not registered is not removed.
constexpr Duration kUnregisteredGrace = 15min;

Json ReplicaSetStatus(const std::vector<kube::Object>& runners) {
  const auto running = std::ranges::count_if(runners, [](const kube::Object& runner) {
    return Text(runner.status(), "phase") == "Running";
  });
  return {{"replicas", runners.size()}, {"readyReplicas", running}, {"availableReplicas", running}};
}

}  // namespace

ReplicaSetReconciler::ReplicaSetReconciler(const Context& context, runtime::Cache& runners)
    : context_(context),
      runners_(runners),
      by_set_(runners.AddIndex(runtime::ByController(kRunnerReplicaSets))) {}

Outcome ReplicaSetReconciler::Reconcile(kube::Object set) {
  if (set.IsBeingDeleted()) co_return kube::Next::Done();
  ARCSIM_CO_ASSIGN(const std::vector<kube::Object> runners, RunnersOf(set));
  const std::int64_t desired = DesiredReplicas(set.spec());

  // The last runner may go only once a stand-in has registered, and the stand-in stays until the
  // first is back.
  const kube::Key key = {set.ns(), set.name() + "-registration-only"};
  const std::optional<kube::Object> stand_in = runners_.Find(key);
  if (desired == 0 || (stand_in && runners.empty())) {
    if (!stand_in) co_return co_await CreateRegistrationRunner(set, key);
    if (!Has(stand_in->status(), "phase")) {
      context_.log().Info("Still waiting for the registration-only runner to be registered");
      co_return kube::Next::Done();
    }
  } else if (stand_in) {
    const Status deleted =
        context_.Logged("Retrying soon because we failed to delete registration-only runner",
                        co_await context_.kube.Delete(kRunners, key));
    if (!deleted.ok()) co_return kube::Next::Requeue();
  }

  const std::int64_t current = std::ssize(runners);
  if (desired > current) ARCSIM_CO_TRY(co_await ScaleUp(set, desired - current));
  if (desired < current) {
    ARCSIM_CO_TRY(co_await ScaleDown(set, runners, current - std::max<std::int64_t>(desired, 0)));
  }

  const Status patched =
      co_await context_.SetStatus(kRunnerReplicaSets, set, ReplicaSetStatus(runners));
  if (patched.ok()) co_return kube::Next::Done();
  context_.log().Info("Failed to update runnerreplicaset status. Retrying immediately: " +
                      patched.message());
  co_return kube::Next::Requeue();
}

Result<std::vector<kube::Object>> ReplicaSetReconciler::RunnersOf(const kube::Object& set) const {
  ARCSIM_ASSIGN(const auto selector, kube::LabelSelector::FromObject(At(set.spec(), "selector")));
  std::vector<kube::Object> runners = by_set_.Find(set.ns(), set.name());
  std::erase_if(runners, [&](const kube::Object& runner) {
    return Text(runner.controller(), "uid") != set.uid() || IsRegistrationOnly(runner) ||
           !selector.Matches(runner.labels());
  });
  return runners;
}

Result<Json> ReplicaSetReconciler::NewRunner(const kube::Object& set) const {
  ARCSIM_ASSIGN(const kube::Object typed, context_.Decode(kRunnerReplicaSets, set));
  Json runner = At(typed.spec(), "template");
  Json& metadata = runner["metadata"];
  metadata["generateName"] = set.name() + "-";
  metadata["namespace"] = set.ns();
  metadata["ownerReferences"].push_back(kube::ControllerReference(set));
  return runner;
}

Outcome ReplicaSetReconciler::CreateRegistrationRunner(kube::Object set, kube::Key key) {
  ARCSIM_CO_ASSIGN(Json runner, NewRunner(set));
  Json& metadata = runner["metadata"];
  metadata.erase("generateName");
  metadata.erase("labels");
  metadata["name"] = key.name;
  metadata["annotations"][kRegistrationOnly] = "true";
  const auto created = co_await context_.kube.Create(kRunners, std::move(runner));
  ARCSIM_CO_TRY(
      context_.Logged("Failed to create runner for scale from/to zero", created.status()));
  co_return kube::Next::Done();
}

Task<Status> ReplicaSetReconciler::ScaleUp(kube::Object set, std::int64_t count) {
  context_.log().Info(fmt::format("Creating {} runner(s)", count));
  ARCSIM_CO_ASSIGN(const Json runner, NewRunner(set));
  for (std::int64_t i = 0; i < count; ++i) {
    const auto created = co_await context_.kube.Create(kRunners, runner);
    ARCSIM_CO_TRY(context_.Logged("Failed to create runner resource", created.status()));
  }
  co_return Status();
}

Task<Status> ReplicaSetReconciler::ScaleDown(kube::Object set, std::vector<kube::Object> runners,
                                             std::int64_t count) {
  std::vector<kube::Key> spare;
  for (const kube::Object& runner : runners) {
    ARCSIM_CO_ASSIGN(const Standing standing, co_await context_.StandingOf(runner));
    const bool starting = standing == Standing::kUnregistered &&
                          context_.now() <= runner.created() + kUnregisteredGrace;
    if (standing != Standing::kBusy && !starting && std::ssize(spare) < count) {
      spare.push_back(runner.key());
    }
  }
  context_.log().Info(fmt::format("Deleting {} runner(s)", spare.size()));
  for (const kube::Key& key : spare) {
    const Status deleted = co_await context_.kube.Delete(kRunners, key);
    ARCSIM_CO_TRY(
        context_.Logged("Failed to delete runner resource", deleted.Ignoring(kube::kNotFound)));
    context_.events.Normal(set, "RunnerDeleted", fmt::format("Deleted runner '{}'", key.name));
  }
  co_return Status();
}

}  // namespace arcsim::legacy
