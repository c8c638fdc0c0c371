#include "fakes/cluster/scheduler/pod_rules.h"

#include <algorithm>
#include <ranges>

#include "core/kube/storage.h"

namespace arcsim::cluster {
namespace {

const Json::array_t& RequiredPodTerms(const Pod& pod, std::string_view kind) {
  return Items(pod.spec(), "affinity", kind, "requiredDuringSchedulingIgnoredDuringExecution");
}

std::vector<const Json*> HardSpreadConstraints(const Pod& pod) {
  std::vector<const Json*> constraints;
  for (const Json& constraint : Items(pod.spec(), "topologySpreadConstraints")) {
    if (Text(constraint, "whenUnsatisfiable") == "DoNotSchedule")
      constraints.push_back(&constraint);
  }
  return constraints;
}

// The term's selector, narrowed by the owner's own values of matchLabelKeys and mismatchLabelKeys.
kube::LabelSelector SelectorOfTerm(const Pod& owner, const Json& term) {
  Json selector = At(term, "labelSelector");
  for (const auto& [list, op] :
       {std::pair("matchLabelKeys", "In"), {"mismatchLabelKeys", "NotIn"}}) {
    for (const std::string& key : ToStrings(At(term, list))) {
      if (selector.is_null() || !Has(owner.labels(), key)) continue;
      selector["matchExpressions"].push_back(
          {{"key", key}, {"operator", op}, {"values", Strings{owner.label(key)}}});
    }
  }
  const Result<kube::LabelSelector> parsed = kube::LabelSelector::FromObject(selector);
  return parsed.ok() ? *parsed : *kube::LabelSelector::FromObject(nullptr);
}

std::int64_t CountAt(const std::map<std::string, std::int64_t>& counts, const kube::Object& node,
                     const std::string& topology_key) {
  if (!Has(node.labels(), topology_key)) return 0;
  const auto found = counts.find(node.label(topology_key));
  return found != counts.end() ? found->second : 0;
}

}  // namespace

bool HasPodRules(const Pod& pod) {
  return !RequiredPodTerms(pod, "podAffinity").empty() ||
         !RequiredPodTerms(pod, "podAntiAffinity").empty() || !HardSpreadConstraints(pod).empty();
}

std::set<std::string> LabelKeysReadBy(const Pod& pod) {
  std::vector<const Json*> terms = HardSpreadConstraints(pod);
  for (const char* kind : {"podAffinity", "podAntiAffinity"}) {
    for (const Json& term : RequiredPodTerms(pod, kind)) terms.push_back(&term);
  }
  std::set<std::string> keys;
  for (const Json* term : terms) {
    const kube::LabelSelector selector = SelectorOfTerm(pod, *term);
    for (const auto& requirement : selector.requirements()) keys.insert(requirement.key);
  }
  return keys;
}

PodRules::Term::Term(const Pod& owner, const Json& written)
    : written(&written),
      owner_namespace(owner.ns()),
      selector(SelectorOfTerm(owner, written)),
      topology_key(Text(written, "topologyKey")) {}

bool PodRules::Term::Selects(const Pod& pod, const kube::Informer& namespaces) const {
  if (!selector.Matches(pod.labels())) return false;
  const Json& named = At(*written, "namespaces");
  if (!Has(*written, "namespaceSelector")) {
    return named.empty() ? pod.ns() == owner_namespace : ContainsText(named, pod.ns());
  }
  const auto of_namespaces = kube::LabelSelector::FromObject(At(*written, "namespaceSelector"));
  const std::optional<kube::Object> ns = namespaces.Get({.name = pod.ns()});
  return ContainsText(named, pod.ns()) ||
         (ns && of_namespaces.ok() && of_namespaces->Matches(ns->labels()));
}

PodRules::PodRules(const PodInfo& pod_info, const kube::Informer& namespaces)
    : pod_info_(pod_info), namespaces_(namespaces) {
  const Pod& pod = pod_info.pod;
  for (const Json& term : RequiredPodTerms(pod, "podAffinity")) affinity_.emplace_back(pod, term);
  for (const Json& term : RequiredPodTerms(pod, "podAntiAffinity")) {
    anti_affinity_.emplace_back(pod, term);
  }
  for (const Json* constraint : HardSpreadConstraints(pod)) spread_.emplace_back(pod, *constraint);
}

// By default, nodes that the pod's node affinity rules out do not count, and tainted ones do.
bool PodRules::SpreadCovers(const Term& constraint, const kube::Object& node) const {
  const auto is_labelled = [&](const Term& other) {
    return Has(node.labels(), other.topology_key);
  };
  return std::ranges::all_of(spread_, is_labelled) &&
         (Text(*constraint.written, "nodeAffinityPolicy") == "Ignore" ||
          MatchesNodeAffinity(node, pod_info_.pod)) &&
         (Text(*constraint.written, "nodeTaintsPolicy") != "Honor" ||
          !HasUntoleratedTaint(node, pod_info_.pod));
}

bool PodRules::MatchesAllAffinity(const Pod& pod) const {
  return std::ranges::all_of(affinity_,
                             [&](const Term& term) { return term.Selects(pod, namespaces_); });
}

void PodRules::AddNode(const kube::Object& node) {
  for (Term& constraint : spread_) {
    if (SpreadCovers(constraint, node))
      constraint.counts.try_emplace(node.label(constraint.topology_key));
  }
}

void PodRules::Count(const Pod& other, const kube::Object& node, int change) {
  const auto count = [&](Counts& counts, const std::string& topology_key) {
    if (Has(node.labels(), topology_key)) counts[node.label(topology_key)] += change;
  };
  if (MatchesAllAffinity(other)) {
    for (Term& term : affinity_) count(term.counts, term.topology_key);
  }
  for (Term& term : anti_affinity_) {
    if (term.Selects(other, namespaces_)) count(term.counts, term.topology_key);
  }
  for (const Json& written : RequiredPodTerms(other, "podAntiAffinity")) {
    const Term term(other, written);
    if (term.Selects(pod_info_.pod, namespaces_))
      count(repelled_by_[term.topology_key], term.topology_key);
  }
  for (Term& constraint : spread_) {
    if (!other.IsBeingDeleted() && !constraint.selector.empty() &&
        constraint.Selects(other, namespaces_) && SpreadCovers(constraint, node)) {
      count(constraint.counts, constraint.topology_key);
    }
  }
  for (const std::string& claim : pod_info_.volumes.exclusive_claims) {
    users_of_exclusive_claims_ +=
        change * std::ranges::count(kube::ClaimsOf(other), kube::Key{pod_info_.pod.ns(), claim});
  }
}

FitFailure PodRules::CheckSpread(const kube::Object& node) const {
  const std::string reason = "node(s) didn't match pod topology spread constraints";
  for (const Term& constraint : spread_) {
    if (!Has(node.labels(), constraint.topology_key)) {
      return {{reason + " (missing required label)"}};
    }
    const bool enough_domains = std::ssize(constraint.counts) >=
                                std::max<std::int64_t>(Int(*constraint.written, "minDomains"), 1);
    const std::int64_t fewest =
        enough_domains ? std::ranges::min(constraint.counts | std::views::values) : 0;
    const std::int64_t with_pod = CountAt(constraint.counts, node, constraint.topology_key) +
                                  (constraint.selector.Matches(pod_info_.pod.labels()) ? 1 : 0);
    if (with_pod - fewest > Int(*constraint.written, "maxSkew")) return {{reason}, true};
  }
  return {};
}

// The first of a group of pods that want each other may go anywhere that has the labels.
bool PodRules::SatisfiesAffinity(const kube::Object& node) const {
  bool partners_here = true;
  bool partners_anywhere = false;
  for (const Term& term : affinity_) {
    if (!Has(node.labels(), term.topology_key)) return false;
    partners_here &= CountAt(term.counts, node, term.topology_key) > 0;
    partners_anywhere |=
        std::ranges::any_of(term.counts, [](const auto& at) { return at.second > 0; });
  }
  return partners_here || (!partners_anywhere && MatchesAllAffinity(pod_info_.pod));
}

FitFailure PodRules::Check(const kube::Object& node) const {
  if (users_of_exclusive_claims_ > 0) {
    return {{"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
             "already in-use by another pod"},
            true};
  }
  if (FitFailure failure = CheckSpread(node); !failure.reasons.empty()) return failure;
  if (!SatisfiesAffinity(node)) return {{"node(s) didn't match pod affinity rules"}};
  for (const Term& term : anti_affinity_) {
    if (CountAt(term.counts, node, term.topology_key) > 0) {
      return {{"node(s) didn't match pod anti-affinity rules"}, true};
    }
  }
  for (const auto& [topology_key, counts] : repelled_by_) {
    if (CountAt(counts, node, topology_key) > 0) {
      return {{"node(s) didn't satisfy existing pods anti-affinity rules"}, true};
    }
  }
  return {};
}

}  // namespace arcsim::cluster
