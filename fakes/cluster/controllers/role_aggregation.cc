#include "fakes/cluster/controllers/role_aggregation.h"

#include <algorithm>

#include "core/kube/selector.h"

namespace arcsim::cluster {
namespace {

constexpr std::string_view kAggregate = "aggregate";

}  // namespace

RoleAggregationController::RoleAggregationController(ControlPlane& plane)
    : roles_(plane.caches().Of(kube::kClusterRoles)),
      aggregates_(roles_.AddIndex([](const kube::Object& role) {
        return std::string(Has(role.json(), "aggregationRule") ? kAggregate : "");
      })),
      client_(plane.ClientForController("clusterrole-aggregation-controller")),
      loop_(plane, std::bind_front(&RoleAggregationController::Reconcile, this)) {
  roles_.OnChange([this](const kube::Change&) {
    for (const auto& [key, role] : aggregates_.Find(kAggregate)) loop_.Add(key);
  });
}

Task<Result<kube::Next>> RoleAggregationController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> role = roles_.Get(key);
  if (!role || !Has(role->json(), "aggregationRule")) co_return kube::Next::Done();

  std::vector<const Json*> rules;
  const auto same = [](const Json* a, const Json& b) { return *a == b; };
  for (const Json& terms : Items(role->json(), "aggregationRule", "clusterRoleSelectors")) {
    ARCSIM_CO_ASSIGN(const auto selector, kube::LabelSelector::FromObject(terms));
    for (const auto& [other_key, other] : roles_.objects()) {
      if (other_key == key || !selector.Matches(other.labels())) continue;
      for (const Json& rule : Items(other.json(), "rules")) {
        const auto repeats = [&](const Json* known) { return same(known, rule); };
        if (std::ranges::none_of(rules, repeats)) rules.push_back(&rule);
      }
    }
  }
  if (std::ranges::equal(rules, Items(role->json(), "rules"), same)) co_return kube::Next::Done();

  Json patch = {{"rules", nullptr}};
  for (const Json* rule : rules) patch["rules"].push_back(*rule);
  ARCSIM_CO_TRY(co_await client_.PatchIfUnchanged(kube::kClusterRoles, *role, std::move(patch)));
  co_return kube::Next::Done();
}

}  // namespace arcsim::cluster
