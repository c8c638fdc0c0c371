#pragma once

#include <set>
#include <string>
#include <vector>

#include "fakes/cluster/pod.h"

// Whether a pod can run on a node.
namespace arcsim::cluster {

// The first of the pod's tolerations that covers `taint`, or null.
const Json& FindToleration(const Pod& pod, const Json& taint);

// Whether a node has the resource only if it says so, as with a GPU or huge pages.
bool IsZeroUnlessStated(const std::string& resource);

bool HasUntoleratedTaint(const kube::Object& node, const Pod& pod);
// By the pod's nodeSelector and required node affinity.
bool MatchesNodeAffinity(const kube::Object& node, const Pod& pod);
// Whether the node matches any of these node selector terms. Every node matches null.
bool MatchesNodeTerms(const kube::Object& node, const Json& terms);

// Where a pod's claims let it run.
struct VolumeNeeds {
  struct Rule {
    Json node_terms;
    // The scheduler's words for a node that does not match.
    std::string reason;
  };

  // If set, it can run nowhere, as when a claim is missing.
  std::string problem;
  std::vector<Rule> rules;
  // The names of those that only one pod may use.
  Strings exclusive_claims;
};

// What a pod asks of a node.
struct PodInfo {
  explicit PodInfo(Pod pod) : requests(pod.Requests()), pod(std::move(pod)) {}

  // Equal for pods that the scheduler cannot tell apart. Labels count only under these keys.
  std::string EquivalenceKey(const std::set<std::string>& label_keys = {}) const;

  Amounts requests;
  Pod pod;
  VolumeNeeds volumes;
};

// Why a pod does not fit, in the scheduler's words. There are no reasons if it does.
struct FitFailure {
  Strings reasons;
  // It would fit if the node were empty.
  bool fits_when_empty = false;
};

// A node and what its pods have taken. It has none of an extended resource that it does not list.
// Any other that it does not list, or lists as kUnlimitedAmount, has no limit.
class NodeInfo {
 public:
  explicit NodeInfo(kube::Object node) : node_(node) { Update(std::move(node)); }

  void Update(kube::Object node);
  void Take(const Amounts& requests) { Add(used_, requests); }
  void Free(const Amounts& requests) { Subtract(used_, requests); }

  const kube::Object& node() const { return node_; }
  const Amounts& allocatable() const { return allocatable_; }
  const Amounts& used() const { return used_; }
  bool empty() const { return AmountOf(used_, "pods") == 0; }

  // The resources of which too little is left.
  Strings InsufficientResources(const Amounts& requests) const;
  FitFailure Check(const PodInfo& pod_info) const;
  bool Fits(const PodInfo& pod_info) const { return Check(pod_info).reasons.empty(); }
  // How full it is, for choosing between nodes: by resources, and then by the number of pods.
  std::pair<double, std::int64_t> Load() const;

 private:
  kube::Object node_;
  Amounts allocatable_;
  Amounts used_;
};

}  // namespace arcsim::cluster
