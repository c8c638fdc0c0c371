#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/kube/selector.h"
#include "fakes/cluster/control_plane.h"
#include "fakes/cluster/controllers/ownership.h"
#include "fakes/cluster/controllers/pod_counts.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Keeps as many active pods as each ReplicaSet asks for, and counts them in its status.
class ReplicaSetController {
 public:
  explicit ReplicaSetController(ControlPlane& plane);

 private:
  // A set's pods in the cache, counted change by change so that a reconcile need not look at each.
  struct Tally {
    void Add(const Pod& pod, std::int64_t weight);

    kube::Object set;
    kube::LabelSelector selector;
    PodCounts counts;
    // Those that the set owns and no longer selects.
    std::int64_t to_release = 0;
  };

  void Count(const std::optional<kube::Object>& pod, std::int64_t weight);
  // Nothing if the set has pods to adopt or to release.
  std::optional<PodCounts> SettledCountsOf(const kube::Object& set);
  Task<Result<kube::Next>> Reconcile(kube::Key key);
  Task<Status> CreatePods(const kube::Object& set, std::int64_t count);
  Task<Status> DeletePods(const kube::Object& set, std::vector<Pod> pods, std::int64_t count);
  Json StatusOf(const kube::Object& set, const PodCounts& counts) const;

  Clock& clock_;
  kube::Informer& sets_;
  kube::Informer& pods_;
  ComponentClient client_;
  Ownership ownership_;
  // The names of pods that each set has created, and that the cache does not hold yet.
  std::map<kube::Key, std::set<std::string>> expected_pods_;
  // By the uid of the set.
  std::map<std::string, Tally> tallies_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
