#include "fakes/cluster/controllers/quotas.h"

#include "core/kube/merge_patch.h"

namespace arcsim::cluster {

QuotaController::QuotaController(ControlPlane& plane)
    : caches_(plane.caches()),
      quotas_(caches_.Of(kube::kResourceQuotas)),
      client_(plane.ClientForController("resourcequota-controller")),
      loop_(plane, std::bind_front(&QuotaController::Reconcile, this)) {
  caches_.OnAnyChange(std::bind_front(&QuotaController::Observe, this));
  quotas_.OnChange([this](const kube::Change& change) {
    const bool same_terms =
        change.before && change.after && change.before->spec() == change.after->spec();
    if (!same_terms) tallies_.erase(change.latest().key());
    loop_.Add(change.latest().key());
  });
  caches_.OnNewKind([this] {
    for (const auto& [key, tally] : std::exchange(tallies_, {})) loop_.Add(key);
  });
}

bool QuotaController::Tally::Count(const kube::Resource& resource, const kube::Object& object,
                                   bool present) {
  if (!apiserver::MatchesScopes(quota.json(), resource, object.json())) return false;
  bool counts = false;
  for (const auto& [name, amount] : apiserver::QuotaUsage(resource, object.json())) {
    const auto total = used.find(name);
    if (total == used.end()) continue;
    total->second = present ? total->second + amount : total->second - amount;
    counts = true;
  }
  return counts;
}

void QuotaController::Observe(const kube::Resource& resource, const kube::Change& change) {
  if (tallies_.empty()) return;
  for (auto& [key, tally] : InNamespace(tallies_, change.latest().ns())) {
    if (change.before && tally.Count(resource, *change.before, false)) loop_.Add(key);
    if (change.after && tally.Count(resource, *change.after, true)) loop_.Add(key);
  }
}

QuotaController::Tally QuotaController::Recount(const kube::Object& quota) const {
  Tally tally{quota};
  for (const kube::Informer* cache : caches_.All()) {
    bool relevant = false;
    for (const auto& [name, limit] : Entries(quota.spec(), "hard")) {
      if (!apiserver::CountsTowards(cache->resource(), name)) continue;
      tally.used.try_emplace(name);
      relevant = true;
    }
    if (!relevant) continue;
    for (const auto& [key, object] : InNamespace(cache->objects(), quota.ns())) {
      tally.Count(cache->resource(), object, true);
    }
  }
  return tally;
}

Task<Result<kube::Next>> QuotaController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> quota = quotas_.Get(key);
  if (!quota) co_return kube::Next::Done();
  if (!tallies_.contains(key)) tallies_.emplace(key, Recount(*quota));

  Json status = Json::object();
  for (const auto& [name, limit] : Entries(quota->spec(), "hard")) status["hard"][name] = limit;
  for (const auto& [name, amount] : tallies_.at(key).used) {
    const Json& stored = At(quota->status(), "used", name);
    const bool unchanged = !stored.is_null() && kube::Quantity::Of(stored) == amount;
    status["used"][name] = unchanged ? stored : Json(amount.ToString());
  }
  Json patch = kube::MakeMergePatch(Entries(quota->json(), "status"), status);
  if (!patch.empty())
    ARCSIM_CO_TRY(
        co_await client_.PatchStatusIfUnchanged(kube::kResourceQuotas, *quota, std::move(patch)));
  co_return kube::Next::Done();
}

}  // namespace arcsim::cluster
