#include "fakes/cluster/controllers/disruption_budgets.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/selector.h"
#include "fakes/apiserver/kinds/kind.h"

namespace arcsim::cluster {
namespace {

bool BudgetCovers(const kube::Object& budget, const kube::Object& pod) {
  return kube::SelectorMatches(At(budget.spec(), "selector"), pod.labels());
}

// A number, or a percentage of `total`, rounded up.
std::int64_t BudgetAmount(const Json& amount, std::int64_t total) {
  if (!amount.is_string()) return AsInt(amount);
  return (ParseInt(Trim(AsText(amount), "%")).value_or(0) * total + 99) / 100;
}

}  // namespace

DisruptionBudgetController::DisruptionBudgetController(ControlPlane& plane)
    : clock_(plane.clock()),
      caches_(plane.caches()),
      budgets_(caches_.Of(apiserver::kDisruptionBudgets)),
      pods_(caches_.Of(kube::kPods)),
      client_(plane.ClientForController("disruption-controller")),
      loop_(plane, std::bind_front(&DisruptionBudgetController::Reconcile, this)) {
  budgets_.OnChange([this](const kube::Change& change) { loop_.Add(change.latest().key()); });
  pods_.OnChange([this](const kube::Change& change) {
    if (budgets_.objects().empty()) return;
    for (const auto& [key, budget] : InNamespace(budgets_.objects(), change.latest().ns())) {
      loop_.Add(key);
    }
  });
}

Result<std::int64_t> DisruptionBudgetController::ExpectedReplicas(
    const std::vector<Pod>& pods) const {
  std::map<std::string, std::int64_t> replicas_by_uid;
  for (const Pod& pod : pods) {
    const Json& owner = pod.controller();
    if (owner.is_null()) continue;
    const std::string& kind = Text(owner, "kind");
    const std::string group = Split(Text(owner, "apiVersion"), '/').front();
    const kube::Resource* resource = caches_.FindKind(group, kind);
    if (resource == nullptr || !IsOneOf(kind, {"ReplicaSet", "StatefulSet"})) {
      return Status::Error(fmt::format("{}.{} does not implement the scale subresource",
                                       resource != nullptr ? resource->plural : kind, group));
    }
    std::optional<kube::Object> scaled = caches_.Of(*resource).Get({pod.ns(), Text(owner, "name")});
    if (scaled && Text(scaled->controller(), "kind") == kube::kDeployments.kind) {
      scaled = caches_.Of(kube::kDeployments).Get({pod.ns(), Text(scaled->controller(), "name")});
    }
    if (!scaled) return Status::Error("found no controllers for pod " + Quote(pod.name()));
    replicas_by_uid[scaled->uid()] = Int(scaled->spec(), "replicas");
  }
  std::int64_t total = 0;
  for (const auto& [uid, replicas] : replicas_by_uid) total += replicas;
  return total;
}

Task<Result<kube::Next>> DisruptionBudgetController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> budget = budgets_.Get(key);
  if (!budget) co_return kube::Next::Done();
  std::vector<Pod> pods;
  for (const auto& [name, pod] : InNamespace(pods_.objects(), key.ns)) {
    if (BudgetCovers(*budget, pod)) pods.emplace_back(pod);
  }
  const Json& least = At(budget->spec(), "minAvailable");
  const Json& most_gone = At(budget->spec(), "maxUnavailable");
  const Result<std::int64_t> expected =
      least.is_number() ? Result<std::int64_t>(std::ssize(pods)) : ExpectedReplicas(pods);

  // An eviction here deletes its pod in the same instant, so there are never disrupted pods that
  // are yet to be deleted.
  Json status = {{"disruptionsAllowed", 0}, {"disruptedPods", nullptr}};
  Condition condition = {"DisruptionAllowed", "False", "SyncFailed", expected.status().message()};
  const std::int64_t generation = Int(budget->metadata(), "generation");
  if (expected.ok()) {
    const std::int64_t desired =
        most_gone.is_null()
            ? BudgetAmount(least, *expected)
            : std::max<std::int64_t>(*expected - BudgetAmount(most_gone, *expected), 0);
    const std::int64_t healthy = std::ranges::count_if(
        pods, [](const Pod& pod) { return pod.IsReady() && !pod.IsBeingDeleted(); });
    const std::int64_t allowed = *expected > 0 ? std::max<std::int64_t>(healthy - desired, 0) : 0;
    status.update({{"expectedPods", *expected},
                   {"desiredHealthy", desired},
                   {"currentHealthy", healthy},
                   {"disruptionsAllowed", allowed},
                   {"observedGeneration", generation}});
    condition = {condition.type, ConditionStatus(allowed > 0),
                 allowed > 0 ? "SufficientPods" : "InsufficientPods"};
  } else {
    client_.RecordWarning(
        *budget, {"CalculateExpectedPodCountFailed",
                  "Failed to calculate the number of expected pods: " + condition.message});
  }
  status["conditions"] = At(budget->status(), "conditions");
  SetCondition(status["conditions"], condition, clock_.Now())
      .update({{"message", condition.message}, {"observedGeneration", generation}});
  ARCSIM_CO_TRY(co_await client_.ReportStatus(apiserver::kDisruptionBudgets, *budget, status));
  co_return kube::Next::Done();
}

bool DisruptionAllowance::Spend(const Pod& pod) {
  bool allowed = true;
  for (const auto& [key, budget] : InNamespace(budgets_.objects(), pod.ns())) {
    if (BudgetCovers(budget, pod))
      allowed &= ++spent_[key] <= Int(budget.status(), "disruptionsAllowed");
  }
  return allowed;
}

}  // namespace arcsim::cluster
