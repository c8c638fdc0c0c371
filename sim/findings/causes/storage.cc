// Why a pod's claims keep it from starting.

#include "core/base/text.h"
#include "fakes/cluster/scheduler/fit.h"
#include "fakes/cluster/storage/matching.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

std::optional<Explanation> ExplainClaimPending(const Snapshot& snapshot,
                                               const kube::Object& claim) {
  const std::string object = KindAndName(claim);
  const std::string& class_name = Text(claim.spec(), "storageClassName");
  if (class_name.empty())
    return Explanation({"claim-has-no-class", object}, {"name-storage-class"});
  const RepeatedError* warning = snapshot.errors().LastWarning(claim);
  if (warning == nullptr) return std::nullopt;
  // A dump may only have left the classes out, so there the Event must say the same.
  if (snapshot.state().Find(kube::kStorageClasses.kind, {"", class_name}) == nullptr &&
      (!snapshot.coverage().is_dump() ||
       Contains(warning->message, Quote(class_name) + " not found"))) {
    return Explanation({"storage-class-missing", object, {{"storageClass", class_name}}},
                       {"name-storage-class"});
  }
  return ExplainError({"warning-event", object}, *warning);
}

// Nothing unless the volume is tied to a place, and no node there suits the pod.
std::optional<Explanation> ExplainVolumeAffinityConflict(const Snapshot& snapshot,
                                                         const kube::Object& pod,
                                                         const kube::Object& claim) {
  const kube::Object* volume =
      snapshot.state().Find(kube::kVolumes.kind, {"", Text(claim.spec(), "volumeName")});
  if (volume == nullptr || Has(pod.spec(), "nodeName") || !snapshot.coverage().Lists(kube::kNodes))
    return std::nullopt;
  const Json& terms = cluster::NodeTermsOf(*volume);
  if (AsItems(terms).empty()) return std::nullopt;
  for (const auto& [key, node] : snapshot.state().objects(kube::kNodes.kind)) {
    if (cluster::MatchesNodeTerms(node, terms) &&
        cluster::MatchesNodeAffinity(node, cluster::Pod(pod))) {
      return std::nullopt;
    }
  }
  Strings places;
  for (const Json& rule : Items(terms.front(), "matchExpressions")) {
    places.push_back(Text(rule, "key") + "=" + Join(ToStrings(At(rule, "values")), ","));
  }
  return Explanation({"volume-out-of-reach", KindAndName(claim), {{"place", places}}},
                     {"add-node-in-volume-zone"});
}

}  // namespace

std::optional<Explanation> ExplainClaimsNotUsable(const Snapshot& snapshot,
                                                  const kube::Object& pod) {
  for (const kube::Key& key : kube::ClaimsOf(pod)) {
    const kube::Object* claim = snapshot.state().Find(kube::kClaims.kind, key);
    if (claim == nullptr) continue;
    if (cluster::IsBound(*claim)) {
      if (auto why = ExplainVolumeAffinityConflict(snapshot, pod, *claim)) return why;
    } else if (const std::optional<Explanation> why = ExplainClaimPending(snapshot, *claim)) {
      return why->LeadingTo({"claim-pending", KindAndName(*claim)});
    }
  }
  return std::nullopt;
}

}  // namespace arcsim::sim
