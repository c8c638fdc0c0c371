#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/client/informer.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {

// Knows which pods name each claim, whether or not that exists.
class ClaimUsers {
 public:
  // Construct it before the clock runs. `pods` outlives it.
  explicit ClaimUsers(kube::Informer& pods);
  ClaimUsers(const ClaimUsers&) = delete;
  ClaimUsers& operator=(const ClaimUsers&) = delete;

  std::vector<Pod> Of(const kube::Key& claim) const;

 private:
  void Observe(const kube::Change& change);

  const kube::Informer& pods_;
  std::map<kube::Key, std::set<kube::Key>> users_;
};

}  // namespace arcsim::cluster
