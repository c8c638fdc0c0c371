// pods/eviction, which deletes a pod if its disruption budget allows that.

#include <fmt/format.h>

#include "core/kube/selector.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/verbs/commands.h"
#include "fakes/apiserver/verbs/removal.h"
#include "fakes/apiserver/verbs/verbs.h"

namespace arcsim::apiserver {
namespace {

Status BudgetRefusal(std::string why, bool retry_soon) {
  Json details = Json::object();
  if (retry_soon) details["retryAfterSeconds"] = 10;
  return WithCause({429, "TooManyRequests",
                    "Cannot evict pod as it would violate the pod's disruption budget.", details},
                   {{"reason", "DisruptionBudget"}, {"message", std::move(why)}});
}

Status SpendBudget(Table& budgets, const kube::Object& budget, const kube::Object& pod,
                   const Deletion& deletion) {
  const Json& status = budget.status();
  const std::int64_t healthy = Int(status, "currentHealthy");
  const std::int64_t desired = Int(status, "desiredHealthy");
  if (!HasCondition(pod.status(), "Ready") &&
      (Text(budget.spec(), "unhealthyPodEvictionPolicy") == "AlwaysAllow" ||
       (healthy >= desired && desired > 0))) {
    return {};
  }
  const std::string subject = "The disruption budget " + budget.name();
  if (Int(status, "observedGeneration") < Int(budget.metadata(), "generation")) {
    return BudgetRefusal(subject + " is still being processed by the server.", true);
  }
  const std::int64_t allowed = Int(status, "disruptionsAllowed");
  if (allowed <= 0) {
    return BudgetRefusal(
        fmt::format("{} needs {} healthy pods and has {} currently", subject, desired, healthy),
        false);
  }
  if (deletion.dry_run) return {};
  Json spent = budget.json();
  spent["status"]["disruptionsAllowed"] = allowed - 1;
  spent["status"]["disruptedPods"][pod.name()] = FormatTime(deletion.now);
  if (allowed == 1) {
    Json& condition = SetCondition(spent["status"],
                                   {"DisruptionAllowed", false, "InsufficientPods"}, deletion.now);
    condition.update({{"message", ""}, {"observedGeneration", Int(status, "observedGeneration")}});
  }
  budgets.Put(std::move(spent), kServerUser);
  return {};
}

Status CheckDisruptionBudgets(Backend& backend, const kube::Object& pod, const Deletion& deletion) {
  const std::string& phase = Text(pod.status(), "phase");
  if (phase == "Pending" || phase == "Succeeded" || phase == "Failed" || pod.IsBeingDeleted())
    return {};
  Table& table = backend.store.TableOf(kDisruptionBudgets);
  std::vector<SharedJson> budgets = table.In(pod.ns());
  std::erase_if(budgets, [&](const SharedJson& budget) {
    return !kube::SelectorMatches(At(*budget, "spec", "selector"), pod.labels());
  });
  if (budgets.empty()) return {};
  if (budgets.size() == 1) return SpendBudget(table, kube::Object(budgets.front()), pod, deletion);
  return {500, "",
          "This pod has more than one PodDisruptionBudget, which the eviction subresource does not "
          "support."};
}

}  // namespace

Task<Result<Response>> ServeEviction(Backend& backend, Call& call) {
  ARCSIM_CO_ASSIGN(const Json eviction, co_await AdmitCommand(backend, call));
  ARCSIM_CO_TRY(CheckCommandName(call, eviction));
  ARCSIM_CO_ASSIGN(Deletion deletion, Deletion::FromOptions(At(eviction, "deleteOptions"),
                                                            call.user->name, backend.clock.Now()));
  deletion.dry_run |= call.dry_run;
  const SharedJson stored = call.Stored();
  if (!stored) co_return call.Missing();
  ARCSIM_CO_TRY(CheckDisruptionBudgets(backend, kube::Object(stored), deletion));
  ARCSIM_CO_TRY(CheckPreconditions(*call.kind, *stored, deletion));
  if (deletion.dry_run) co_return CommandAccepted();

  Json pod = *stored;
  SetPodCondition(pod,
                  {"DisruptionTarget", true, "EvictionByEvictionAPI", "Eviction API: evicting"},
                  deletion.now);
  deletion.resource_version.reset();
  const SharedJson marked = call.kind->table->Put(std::move(pod), call.user->name);
  ARCSIM_CO_TRY(RemoveObject(*call.kind, marked, deletion));
  co_return CommandAccepted();
}

}  // namespace arcsim::apiserver
