#include "fakes/apiserver/admission/quota_usage.h"

#include <algorithm>

#include "core/base/text.h"
#include "fakes/apiserver/errors.h"

namespace arcsim::apiserver {
namespace {

using kube::Quantity;

constexpr std::string_view kStorageClassInfix = ".storageclass.storage.k8s.io/";

void AddAll(Quantities& total, const Quantities& more) {
  for (const auto& [name, amount] : more) total[name] += amount;
}

void RaiseAll(Quantities& peak, const Quantities& other) {
  for (const auto& [name, amount] : other) peak[name] = std::max(amount, peak[name]);
}

bool IsComputeResource(std::string_view name) {
  return name == "cpu" || name == "memory" || name == "ephemeral-storage";
}

// These were counted under their bare names before there was a `count/` form.
bool HasBareCount(const kube::Resource& resource) {
  const std::string& plural = resource.plural;
  return resource.group.empty() &&
         (plural == "pods" || plural == "services" || plural == "secrets" ||
          plural == "configmaps" || plural == "persistentvolumeclaims" ||
          plural == "replicationcontrollers" || plural == "resourcequotas");
}

void AddPodUsage(const Json& pod, Quantities& usage) {
  const std::string& phase = Text(pod, "status", "phase");
  if (phase == "Succeeded" || phase == "Failed") {
    usage.erase("pods");
    return;
  }
  for (const auto& [name, amount] : PodResources(pod, "requests")) {
    usage["requests." + name] = amount;
    if (IsComputeResource(name) || name.starts_with("hugepages-")) usage[name] = amount;
  }
  for (const auto& [name, amount] : PodResources(pod, "limits")) {
    if (IsComputeResource(name)) usage["limits." + name] = amount;
  }
}

void AddServiceUsage(const Json& spec, Quantities& usage) {
  usage["services.loadbalancers"] = Quantity::FromInt(Text(spec, "type") == "LoadBalancer" ? 1 : 0);
  usage["services.nodeports"] = Quantity::FromInt(std::ranges::count_if(
      Items(spec, "ports"), [](const Json& port) { return Has(port, "nodePort"); }));
}

void AddClaimUsage(const Json& spec, Quantities& usage) {
  const Quantity storage = Quantity::Of(At(spec, "resources", "requests", "storage"));
  usage["requests.storage"] = storage;
  if (Text(spec, "storageClassName").empty()) return;
  const std::string prefix = Text(spec, "storageClassName") + std::string(kStorageClassInfix);
  usage[prefix + "persistentvolumeclaims"] = Quantity::FromInt(1);
  usage[prefix + "requests.storage"] = storage;
}

bool ReachesOtherNamespaces(const Json& affinity) {
  if (Has(affinity, "topologyKey"))
    return Has(affinity, "namespaces") || Has(affinity, "namespaceSelector");
  return affinity.is_structured() &&
         std::any_of(affinity.begin(), affinity.end(), ReachesOtherNamespaces);
}

bool PodIsInScope(const Json& pod, std::string_view scope, std::string_view op,
                  const Json& values) {
  const Json& spec = At(pod, "spec");
  if (scope.ends_with("Terminating"))
    return Has(spec, "activeDeadlineSeconds") == (scope == "Terminating");
  if (scope.ends_with("BestEffort")) {
    return (Text(pod, "status", "qosClass") == "BestEffort") == (scope == "BestEffort");
  }
  if (scope == "CrossNamespacePodAffinity") return ReachesOtherNamespaces(At(spec, "affinity"));
  if (scope != "PriorityClass") return false;
  const std::string& name = Text(spec, "priorityClassName");
  if (op == "In" || op == "NotIn") return ContainsText(values, name) == (op == "In");
  return name.empty() == (op == "DoesNotExist");
}

}  // namespace

Quantities ToQuantities(const Json& amounts) {
  Quantities quantities;
  for (const auto& [name, amount] : AsEntries(amounts)) quantities[name] = Quantity::Of(amount);
  return quantities;
}

Quantities PodResources(const Json& pod, std::string_view side) {
  const Json& spec = At(pod, "spec");
  Quantities running;  // The sidecars started so far, and at the end everything.
  Quantities peak;
  for (const Json& container : Items(spec, "initContainers")) {
    Quantities own = ToQuantities(At(container, "resources", side));
    AddAll(own, running);
    RaiseAll(peak, own);
    if (Text(container, "restartPolicy") == "Always") running = std::move(own);
  }
  for (const Json& container : Items(spec, "containers")) {
    AddAll(running, ToQuantities(At(container, "resources", side)));
  }
  RaiseAll(peak, running);
  for (const auto& [name, amount] : ToQuantities(At(spec, "resources", side))) peak[name] = amount;
  for (const auto& [name, amount] : ToQuantities(At(spec, "overhead"))) {
    if (side == "requests" || peak.contains(name)) peak[name] += amount;
  }
  return peak;
}

Quantities QuotaUsage(const kube::Resource& resource, const Json& object) {
  Quantities usage;
  usage["count/" + Qualified(resource.plural, resource.group)] = Quantity::FromInt(1);
  if (!HasBareCount(resource)) return usage;
  usage[resource.plural] = Quantity::FromInt(1);
  if (resource.plural == "pods") AddPodUsage(object, usage);
  if (resource.plural == "services") AddServiceUsage(At(object, "spec"), usage);
  if (resource.plural == "persistentvolumeclaims") AddClaimUsage(At(object, "spec"), usage);
  return usage;
}

bool CountsTowards(const kube::Resource& resource, std::string_view name) {
  if (name == "count/" + Qualified(resource.plural, resource.group)) return true;
  if (!HasBareCount(resource)) return false;
  if (name == resource.plural) return true;
  if (name == "requests.storage" || Contains(name, kStorageClassInfix)) {
    return resource.plural == "persistentvolumeclaims";
  }
  if (name.starts_with("services.")) return resource.plural == "services";
  return resource.plural == "pods" &&
         (IsComputeResource(name) || name.starts_with("requests.") || name.starts_with("limits.") ||
          name.starts_with("hugepages-"));
}

bool MatchesScopes(const Json& quota, const kube::Resource& resource, const Json& object) {
  const bool is_pod = resource == kube::kPods;
  const auto named = [&](const Json& scope) {
    return is_pod && PodIsInScope(object, AsText(scope), "Exists", nullptr);
  };
  const auto selected = [&](const Json& term) {
    return is_pod && PodIsInScope(object, Text(term, "scopeName"), Text(term, "operator"),
                                  At(term, "values"));
  };
  return std::ranges::all_of(Items(quota, "spec", "scopes"), named) &&
         std::ranges::all_of(Items(quota, "spec", "scopeSelector", "matchExpressions"), selected);
}

}  // namespace arcsim::apiserver
