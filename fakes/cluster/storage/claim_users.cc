#include "fakes/cluster/storage/claim_users.h"

#include "core/kube/storage.h"

namespace arcsim::cluster {

ClaimUsers::ClaimUsers(kube::Informer& pods) : pods_(pods) {
  pods.OnChange(std::bind_front(&ClaimUsers::Observe, this));
}

// A pod's volumes never change, so only its creation and its removal matter.
void ClaimUsers::Observe(const kube::Change& change) {
  if (change.before && change.after && change.before->uid() == change.after->uid()) return;
  if (change.before) {
    for (const kube::Key& claim : kube::ClaimsOf(*change.before)) {
      users_[claim].erase(change.before->key());
      if (users_[claim].empty()) users_.erase(claim);
    }
  }
  if (!change.after) return;
  for (const kube::Key& claim : kube::ClaimsOf(*change.after)) {
    users_[claim].insert(change.after->key());
  }
}

std::vector<Pod> ClaimUsers::Of(const kube::Key& claim) const {
  std::vector<Pod> pods;
  const auto users = users_.find(claim);
  if (users == users_.end()) return pods;
  for (const kube::Key& key : users->second) {
    if (const auto pod = pods_.Get(key)) pods.emplace_back(*pod);
  }
  return pods;
}

}  // namespace arcsim::cluster
