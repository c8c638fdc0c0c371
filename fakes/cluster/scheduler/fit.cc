#include "fakes/cluster/scheduler/fit.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::cluster {
namespace {

const Json& RequiredAffinity(const Pod& pod) {
  return At(pod.spec(), "affinity", "nodeAffinity",
            "requiredDuringSchedulingIgnoredDuringExecution");
}

// `value` is the label or field that the requirement names, or null.
bool Satisfies(const Json& value, const Json& requirement) {
  const std::string& op = Text(requirement, "operator");
  const Json& values = At(requirement, "values");
  if (op == "Exists" || op == "DoesNotExist") return value.is_null() == (op == "DoesNotExist");
  if (op == "In" || op == "NotIn") {
    return (!value.is_null() && ContainsText(values, AsText(value))) == (op == "In");
  }
  if (AsItems(values).size() != 1) return false;
  const auto number = ParseInt(AsText(value));
  const auto bound = ParseInt(AsText(values.front()));
  return number && bound && (op == "Gt" ? *number > *bound : *number < *bound);
}

bool MatchesTerm(const kube::Object& node, const Json& term) {
  const Json::array_t& on_labels = Items(term, "matchExpressions");
  const Json::array_t& on_name = Items(term, "matchFields");
  const auto label_fits = [&](const Json& requirement) {
    return Satisfies(At(node.labels(), Text(requirement, "key")), requirement);
  };
  const auto name_fits = [&](const Json& requirement) {
    return Satisfies(At(node.metadata(), "name"), requirement);
  };
  return !(on_labels.empty() && on_name.empty()) && std::ranges::all_of(on_labels, label_fits) &&
         std::ranges::all_of(on_name, name_fits);
}

bool IsCordonedFor(const kube::Object& node, const Pod& pod) {
  if (!Flag(node.spec(), "unschedulable")) return false;
  const Json cordon = {{"key", "node.kubernetes.io/unschedulable"}, {"effect", "NoSchedule"}};
  return FindToleration(pod, cordon).is_null();
}

}  // namespace

bool IsZeroUnlessStated(const std::string& resource) {
  return resource.starts_with("hugepages-") ||
         (Contains(resource, "/") && !Contains(resource, "kubernetes.io/"));
}

bool MatchesNodeTerms(const kube::Object& node, const Json& terms) {
  return terms.is_null() || std::ranges::any_of(AsItems(terms), std::bind_front(MatchesTerm, node));
}

bool MatchesNodeAffinity(const kube::Object& node, const Pod& pod) {
  for (const auto& [key, value] : Entries(pod.spec(), "nodeSelector")) {
    if (At(node.labels(), key) != value) return false;
  }
  return MatchesNodeTerms(node, At(RequiredAffinity(pod), "nodeSelectorTerms"));
}

bool HasUntoleratedTaint(const kube::Object& node, const Pod& pod) {
  return std::ranges::any_of(Items(node.spec(), "taints"), [&](const Json& taint) {
    return Text(taint, "effect") != "PreferNoSchedule" && FindToleration(pod, taint).is_null();
  });
}

const Json& FindToleration(const Pod& pod, const Json& taint) {
  for (const Json& toleration : Items(pod.spec(), "tolerations")) {
    const auto covers = [&](const char* field) {
      return Text(toleration, field).empty() || Text(toleration, field) == Text(taint, field);
    };
    const bool any_value = Text(toleration, "operator") == "Exists";
    if (covers("key") && covers("effect") &&
        (any_value || Text(toleration, "value") == Text(taint, "value"))) {
      return toleration;
    }
  }
  static const Json kNone;
  return kNone;
}

std::string PodInfo::EquivalenceKey(const std::set<std::string>& label_keys) const {
  Json key = Json::array({requests, pod.ns(), volumes.problem, volumes.exclusive_claims});
  for (const char* field : {"priority", "preemptionPolicy", "nodeSelector", "tolerations",
                            "affinity", "topologySpreadConstraints"}) {
    key.push_back(At(pod.spec(), field));
  }
  for (const std::string& label : label_keys) key.push_back(At(pod.labels(), label));
  for (const VolumeNeeds::Rule& rule : volumes.rules) key.push_back(rule.node_terms);
  return Dump(key);
}

void NodeInfo::Update(kube::Object node) {
  allocatable_ = ToAmounts(At(node.status(), "allocatable"));
  std::erase_if(allocatable_, [](const auto& entry) { return entry.second == kUnlimitedAmount; });
  node_ = std::move(node);
}

Strings NodeInfo::InsufficientResources(const Amounts& requests) const {
  Strings lacking;
  for (const auto& [name, limit] : allocatable_) {
    const std::int64_t wanted = AmountOf(requests, name);
    if (wanted > 0 && wanted > limit - AmountOf(used_, name)) lacking.push_back(name);
  }
  for (const auto& [name, wanted] : requests) {
    if (wanted > 0 && IsZeroUnlessStated(name) && !allocatable_.contains(name))
      lacking.push_back(name);
  }
  return lacking;
}

FitFailure NodeInfo::Check(const PodInfo& pod_info) const {
  if (!pod_info.volumes.problem.empty()) return {{pod_info.volumes.problem}};
  if (IsCordonedFor(node_, pod_info.pod)) return {{"node(s) were unschedulable"}};
  if (HasUntoleratedTaint(node_, pod_info.pod)) return {{"node(s) had untolerated taint(s)"}};
  if (!MatchesNodeAffinity(node_, pod_info.pod))
    return {{"node(s) didn't match Pod's node affinity/selector"}};
  FitFailure failure{.fits_when_empty = true};
  for (const std::string& name : InsufficientResources(pod_info.requests)) {
    failure.reasons.push_back(name == "pods" ? "Too many pods" : "Insufficient " + name);
    failure.fits_when_empty &= AmountOf(pod_info.requests, name) <= AmountOf(allocatable_, name);
  }
  if (!failure.reasons.empty()) return failure;
  for (const VolumeNeeds::Rule& rule : pod_info.volumes.rules) {
    if (!MatchesNodeTerms(node_, rule.node_terms)) return {{rule.reason}};
  }
  return failure;
}

std::pair<double, std::int64_t> NodeInfo::Load() const {
  double load = 0;
  for (const char* name : {"cpu", "memory"}) {
    if (const std::int64_t limit = AmountOf(allocatable_, name); limit > 0) {
      load += static_cast<double>(AmountOf(used_, name)) / static_cast<double>(limit);
    }
  }
  return {load, AmountOf(used_, "pods")};
}

}  // namespace arcsim::cluster
