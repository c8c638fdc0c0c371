#include "fakes/cluster/scheduler/volume_binding.h"

#include "core/base/text.h"
#include "fakes/cluster/storage/ephemeral_volumes.h"
#include "fakes/cluster/storage/matching.h"

namespace arcsim::cluster {
namespace {

constexpr Duration kVolumeBindTimeout = 10min;

}  // namespace

VolumeBinding::VolumeBinding(ControlPlane& plane, ComponentClient client,
                             std::function<void(const Pod&)> on_change)
    : clock_(plane.clock()),
      claims_(plane.caches().Of(kube::kClaims)),
      volumes_(plane.caches().Of(kube::kVolumes)),
      classes_(plane.caches().Of(kube::kStorageClasses)),
      free_volumes_by_class_(volumes_.AddIndex([](const kube::Object& volume) {
        return Has(volume.spec(), "claimRef", "uid") ? "" : Text(volume.spec(), "storageClassName");
      })),
      users_(plane.caches().Of(kube::kPods)),
      client_(client),
      on_change_(std::move(on_change)) {
  claims_.OnChange([this](const kube::Change& change) {
    if (const auto awaited = awaited_.extract(change.latest().key())) awaited.mapped()->Set();
    NotifyUsersOf(change.latest().key());
  });
  volumes_.OnChange([this](const kube::Change& change) {
    const auto is_free = [](const auto& volume) {
      return volume && !Has(volume->spec(), "claimRef", "uid");
    };
    if (is_free(change.before) || is_free(change.after)) NotifyUsersOfPendingClaims();
  });
  classes_.OnChange([this](const kube::Change& /*change*/) { NotifyUsersOfPendingClaims(); });
}

void VolumeBinding::NotifyUsersOf(const kube::Key& claim) {
  for (const Pod& pod : users_.Of(claim)) {
    if (pod.node().empty()) on_change_(pod);
  }
}

void VolumeBinding::NotifyUsersOfPendingClaims() {
  for (const auto& [key, claim] : claims_.objects()) {
    if (!IsBound(claim)) NotifyUsersOf(key);
  }
}

VolumeNeeds VolumeBinding::NeedsOf(const Pod& pod) const {
  VolumeNeeds needs;
  for (const Json& volume : Items(pod.spec(), "volumes")) {
    const Status added = AddNeeds(pod, volume, needs);
    if (!added.ok()) return {.problem = added.message()};
  }
  return needs;
}

Status VolumeBinding::AddNeeds(const Pod& pod, const Json& volume, VolumeNeeds& needs) const {
  const std::string name = kube::ClaimNameOf(pod, volume);
  if (name.empty()) return {};
  const bool ephemeral = Has(volume, "ephemeral");
  const std::optional<kube::Object> claim = claims_.Get({pod.ns(), name});
  const std::string subject = "persistentvolumeclaim " + Quote(name);
  if (!claim) {
    return Status::Error(ephemeral
                             ? "waiting for ephemeral volume controller to create the " + subject
                             : subject + " not found");
  }
  if (claim->IsBeingDeleted()) return Status::Error(subject + " is being deleted");
  if (ephemeral) ARCSIM_TRY(CheckClaimIsForPod(*claim, pod));
  if (!ephemeral && ContainsText(At(claim->spec(), "accessModes"), "ReadWriteOncePod")) {
    needs.exclusive_claims.push_back(name);
  }

  VolumeNeeds::Rule rule;
  const auto storage_class = classes_.Get({.name = Text(claim->spec(), "storageClassName")});
  if (IsBound(*claim)) {
    const auto bound = volumes_.Get({.name = Text(claim->spec(), "volumeName")});
    rule = {bound ? NodeTermsOf(*bound) : Json(),
            "node(s) didn't match PersistentVolume's node affinity"};
  } else if (storage_class && WaitsForFirstConsumer(*storage_class)) {
    rule = {TermsToBindOn(*claim, *storage_class),
            "node(s) didn't find available persistent volumes to bind"};
  } else {
    return Status::Error("pod has unbound immediate PersistentVolumeClaims");
  }
  if (!rule.node_terms.is_null()) needs.rules.push_back(std::move(rule));
  return {};
}

// The nodes that have a free volume for the claim, or for which one can be provisioned.
Json VolumeBinding::TermsToBindOn(const kube::Object& claim,
                                  const kube::Object& storage_class) const {
  const std::string& selected = claim.annotation(kube::kSelectedNodeAnnotation);
  if (!selected.empty()) return TermsForLabel(kHostnameLabel, selected);
  Json terms = CanProvision(storage_class) ? AllowedNodeTerms(storage_class) : Json::array();
  if (terms.is_null()) return terms;
  for (const auto& [key, volume] : free_volumes_by_class_.Find(storage_class.name())) {
    if (!CanServe(volume, claim)) continue;
    if (NodeTermsOf(volume).is_null()) return {};
    for (const Json& term : AsItems(NodeTermsOf(volume))) terms.push_back(term);
  }
  return terms;
}

Task<Status> VolumeBinding::BindClaims(Pod pod, std::string node) {
  const std::vector<kube::Key> keys = kube::ClaimsOf(pod);
  for (const kube::Key& key : keys) {
    const std::optional<kube::Object> claim = claims_.Get(key);
    if (!claim || IsBound(*claim)) continue;
    const Json choice = {{"metadata", {{"annotations", {{kube::kSelectedNodeAnnotation, node}}}}}};
    ARCSIM_CO_TRY(co_await client_.api().Patch(kube::kClaims, key, choice));
  }
  const Time deadline = clock_.Now() + kVolumeBindTimeout;
  for (const kube::Key& key : keys) {
    bool was_selected = false;
    while (true) {
      const std::optional<kube::Object> claim = claims_.Get(key);
      if (claim && IsBound(*claim)) break;
      const bool selected = claim && claim->annotation(kube::kSelectedNodeAnnotation) == node;
      if (!claim || (std::exchange(was_selected, selected) && !selected)) {
        co_return Status::Error("provisioning failed for PVC " + Quote(key.name));
      }
      const std::shared_ptr<Latch> changed =
          awaited_.try_emplace(key, std::make_shared<Latch>(clock_)).first->second;
      if (!co_await changed->WaitFor(deadline - clock_.Now())) {
        co_return Status::Error("context deadline exceeded");
      }
    }
  }
  co_return Status();
}

}  // namespace arcsim::cluster
