#include "controller/legacy/replica_set_reconciler.h"

#include <algorithm>

#include "controller/legacy/api.h"
#include "controller/legacy/replica_set_operations.h"
#include "controller/names/kinds.h"
#include "core/kube/selector.h"

namespace arcsim::legacy {
namespace {

// Until it is this old, a runner that has not registered is not removed.
constexpr Duration kUnregisteredGrace = 15min;

}  // namespace

ReplicaSetReconciler::ReplicaSetReconciler(const Context& context, runtime::Cache& runners)
    : context_(context),
      runners_(runners),
      by_set_(runners.AddIndex(runtime::ByController(names::kLegacyReplicaSets))) {}

Outcome ReplicaSetReconciler::Reconcile(kube::Object set) {
  if (set.IsBeingDeleted()) co_return Next::Done();
  ARCSIM_CO_ASSIGN(const std::vector<kube::Object> runners, RunnersOf(set));
  const std::int64_t desired = DesiredReplicas(set.spec());

  // GitHub queues jobs only for labels that some runner has. So a set scales to zero only after a
  // registration-only runner has registered, and keeps that one until it has a real runner again.
  const kube::Key key = {set.ns(), set.name() + "-registration-only"};
  const std::optional<kube::Object> placeholder = runners_.Find(key);
  if (desired == 0 || (placeholder && runners.empty())) {
    if (!placeholder) co_return co_await CreateRegistrationOnlyRunner(context_, set, key);
    if (!Has(placeholder->status(), "phase")) co_return WaitForRegistrationOnlyRunner(context_);
  } else if (placeholder) {
    if (!(co_await DeleteRegistrationOnlyRunner(context_, key)).ok()) co_return Next::Requeue();
  }

  const std::int64_t current = std::ssize(runners);
  if (desired > current) ARCSIM_CO_TRY(co_await CreateRunners(context_, set, desired - current));
  if (desired < current) {
    ARCSIM_CO_TRY(co_await ScaleDown(set, runners, current - std::max<std::int64_t>(desired, 0)));
  }
  co_return co_await UpdateReplicaSetStatus(context_, set, runners);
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

Task<Status> ReplicaSetReconciler::ScaleDown(kube::Object set, std::vector<kube::Object> runners,
                                             std::int64_t count) {
  std::vector<kube::Key> spare;
  for (const kube::Object& runner : runners) {
    ARCSIM_CO_ASSIGN(const RunnerState state, co_await context_.StateAtGitHub(runner));
    const bool starting = state == RunnerState::kUnregistered &&
                          context_.now() <= runner.created() + kUnregisteredGrace;
    if (state != RunnerState::kBusy && !starting && std::ssize(spare) < count) {
      spare.push_back(runner.key());
    }
  }
  co_return co_await DeleteRunners(context_, set, std::move(spare));
}

}  // namespace arcsim::legacy
