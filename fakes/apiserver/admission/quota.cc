#include "fakes/apiserver/admission/quota.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/admission/quota_usage.h"

namespace arcsim::apiserver {
namespace {

// A quota on CPU or memory needs every container to state it. Lists the containers that do not, or
// gives "".
std::string UnstatedResources(const Json& pod, const Strings& names) {
  if (Has(pod, "spec", "resources")) return "";
  Strings problems;
  for (const std::string& name : names) {
    const std::string resource = name.substr(name.find('.') + 1);
    if (resource != "cpu" && resource != "memory") continue;
    const char* side = name.starts_with("limits.") ? "limits" : "requests";
    std::set<std::string> containers_without;
    for (const char* list : {"containers", "initContainers"}) {
      for (const Json& container : Items(pod, "spec", list)) {
        if (!Has(container, "resources", side, resource))
          containers_without.insert(Text(container, "name"));
      }
    }
    if (containers_without.empty()) continue;
    problems.push_back(fmt::format(
        "{} for: {}", name, Join({containers_without.begin(), containers_without.end()}, ",")));
  }
  return Join(problems, "; ");
}

// What the write adds to the use of each resource, where it adds anything.
Quantities AddedUsage(const AdmissionRequest& admission) {
  const kube::Resource& resource = admission.kind.resource;
  Quantities added = QuotaUsage(resource, *admission.object);
  if (admission.old != nullptr) {
    for (const auto& [name, amount] : QuotaUsage(resource, *admission.old)) added[name] -= amount;
  }
  std::erase_if(added, [](const auto& entry) { return entry.second <= kube::Quantity(); });
  return added;
}

Status CheckCountable(const AdmissionRequest& admission, const kube::Object& quota) {
  Strings names;
  bool counted = true;
  for (const auto& [name, limit] : Entries(quota.status(), "hard")) {
    if (!CountsTowards(admission.kind.resource, name)) continue;
    names.push_back(name);
    counted &= Has(quota.status(), "used", name);
  }
  if (admission.Creates("pods")) {
    if (const std::string unstated = UnstatedResources(*admission.object, names);
        !unstated.empty()) {
      return admission.Refuse(
          fmt::format("failed quota: {}: must specify {}", quota.name(), unstated));
    }
  }
  if (counted) return {};
  return admission.Refuse(
      fmt::format("status unknown for quota: {}, resources: {}", quota.name(), Join(names, ",")));
}

// The quota with `added` counted in, or null if it limits none of that.
Result<Json> Charged(const AdmissionRequest& admission, const kube::Object& quota,
                     const Quantities& added) {
  Json charged;
  Strings requested;
  Strings used;
  Strings limited;
  for (const auto& [name, amount] : added) {
    if (!Has(quota.status(), "hard", name)) continue;
    const auto before = kube::Quantity::Of(At(quota.status(), "used", name));
    const auto limit = kube::Quantity::Of(At(quota.status(), "hard", name));
    if (before + amount > limit) {
      requested.push_back(name + "=" + amount.ToString());
      used.push_back(name + "=" + before.ToString());
      limited.push_back(name + "=" + limit.ToString());
    } else {
      if (charged.is_null()) charged = quota.json();
      charged["status"]["used"][name] = (before + amount).ToString();
    }
  }
  if (requested.empty()) return charged;
  return admission.Refuse(fmt::format("exceeded quota: {}, requested: {}, used: {}, limited: {}",
                                      quota.name(), Join(requested, ","), Join(used, ","),
                                      Join(limited, ",")));
}

}  // namespace

Result<QuotaCharge> CheckQuota(Backend& backend, const AdmissionRequest& admission) {
  QuotaCharge charge;
  const bool may_grow = admission.operation == Operation::kCreate || admission.Writes("services") ||
                        admission.Writes("persistentvolumeclaims");
  if (!may_grow || admission.call.ns().empty() || admission.kind.storage().name == "events")
    return charge;
  if (IsDisabled(backend, kQuotaPlugin)) return charge;

  std::vector<SharedJson> quotas =
      backend.store.TableOf(kube::kResourceQuotas).In(admission.call.ns());
  std::erase_if(quotas, [&](const SharedJson& quota) {
    return !MatchesScopes(*quota, admission.kind.resource, *admission.object);
  });
  if (quotas.empty()) return charge;
  for (const SharedJson& quota : quotas) ARCSIM_TRY(CheckCountable(admission, kube::Object(quota)));
  const Quantities added = AddedUsage(admission);
  for (const SharedJson& quota : quotas) {
    ARCSIM_ASSIGN(Json charged, Charged(admission, kube::Object(quota), added));
    if (!charged.is_null()) charge.push_back(std::move(charged));
  }
  return charge;
}

void Charge(Backend& backend, const QuotaCharge& charge) {
  for (const Json& quota : charge)
    backend.store.TableOf(kube::kResourceQuotas).Put(quota, kServerUser);
}

}  // namespace arcsim::apiserver
