// Whether a ResourceQuota has room for a runner's pod. A trace shows the refusal itself, but a dump
// without the controller's log has only the quota's status.

#include "core/base/text.h"
#include "core/kube/quantity.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

// Init containers, overhead and a LimitRange's defaults can only add to this.
kube::Quantity MinimumQuotaUsage(const Json& pod_spec, const std::string& counted) {
  if (IsOneOf(counted, {"pods", "count/pods"})) return kube::Quantity::FromInt(1);
  const bool of_limits = counted.starts_with("limits.");
  const std::string resource = of_limits || counted.starts_with("requests.")
                                   ? counted.substr(counted.find('.') + 1)
                                   : counted;
  kube::Quantity sum;
  for (const Json& container : Items(pod_spec, "containers")) {
    const Json& request = At(container, "resources", "requests", resource);
    sum += kube::Quantity::Of(
        of_limits || request.is_null() ? At(container, "resources", "limits", resource) : request);
  }
  return sum;
}

}  // namespace

std::optional<Explanation> ExplainQuotaFull(const Snapshot& snapshot,
                                            const scaleset::Runner& runner) {
  for (const auto& [key, quota] : snapshot.state().objects(kube::kResourceQuotas.kind)) {
    if (key.ns != runner.ns() || Has(quota.spec(), "scopes") || Has(quota.spec(), "scopeSelector"))
      continue;
    for (const auto& [name, hard] : Entries(quota.status(), "hard")) {
      const std::string counted(name);
      const Json& used = At(quota.status(), "used", counted);
      const kube::Quantity charge = MinimumQuotaUsage(runner.pod_spec(), counted);
      if (charge.IsZero() || kube::Quantity::Of(used) + charge <= kube::Quantity::Of(hard))
        continue;
      return Explanation({"quota-full",
                          KindAndName(quota),
                          {{"resource", counted}, {"used", used}, {"hard", hard}}},
                         {"raise-quota"});
    }
  }
  return std::nullopt;
}

}  // namespace arcsim::sim
