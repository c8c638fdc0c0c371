#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/client/informer.h"
#include "core/kube/selector.h"
#include "fakes/cluster/scheduler/fit.h"

namespace arcsim::cluster {

// Whether the pod has required pod affinity or anti-affinity, or a spread constraint.
bool HasPodRules(const Pod& pod);
// The pods' label keys that those rules read.
std::set<std::string> LabelKeysReadBy(const Pod& pod);

// The rules by which one pod's place depends on where other pods are: its own affinity,
// anti-affinity and spread, the others' anti-affinity, and claims that only one pod may use.
class PodRules {
 public:
  // Both outlive it.
  PodRules(const PodInfo& pod_info, const kube::Informer& namespaces);

  // Tell it of every node first, and then of each pod that comes to one (+1) or leaves it (-1).
  void AddNode(const kube::Object& node);
  void Count(const Pod& other, const kube::Object& node, int change);

  FitFailure Check(const kube::Object& node) const;

 private:
  // How many pods there are for each value of a topology key, such as in each zone.
  using Counts = std::map<std::string, std::int64_t>;

  struct Term {
    Term(const Pod& owner, const Json& written);
    bool Selects(const Pod& pod, const kube::Informer& namespaces) const;

    const Json* written;
    std::string owner_namespace;
    kube::LabelSelector selector;
    std::string topology_key;
    Counts counts;
  };

  bool SpreadCovers(const Term& constraint, const kube::Object& node) const;
  bool MatchesAllAffinity(const Pod& pod) const;
  FitFailure CheckSpread(const kube::Object& node) const;
  bool SatisfiesAffinity(const kube::Object& node) const;

  const PodInfo& pod_info_;
  const kube::Informer& namespaces_;
  std::vector<Term> affinity_;
  std::vector<Term> anti_affinity_;
  std::vector<Term> spread_;
  // By topology key: the other pods whose anti-affinity keeps this one away.
  std::map<std::string, Counts> repelled_by_;
  std::int64_t users_of_exclusive_claims_ = 0;
};

}  // namespace arcsim::cluster
