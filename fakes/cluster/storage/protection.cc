#include "fakes/cluster/storage/protection.h"

#include <algorithm>

#include "core/kube/storage.h"

namespace arcsim::cluster {
namespace {

// A pod whose containers have been stopped for good no longer holds the claims that it owns. If it
// did, a deletion in the foreground would have each wait for the other.
bool HoldsClaim(const Pod& pod, const kube::Object& claim) {
  if (pod.node().empty()) return false;
  for (const Json& volume : Items(pod.spec(), "volumes")) {
    if (kube::ClaimNameOf(pod, volume) != claim.name()) continue;
    if (!Has(volume, "ephemeral")) return true;
    const bool shut_down = At(pod.metadata(), "deletionGracePeriodSeconds") == 0;
    if (!shut_down && Text(claim.controller(), "uid") == pod.uid()) return true;
  }
  return false;
}

}  // namespace

StorageProtectionController::StorageProtectionController(ControlPlane& plane)
    : claims_(plane.caches().Of(kube::kClaims)),
      volumes_(plane.caches().Of(kube::kVolumes)),
      users_(plane.caches().Of(kube::kPods)),
      client_(plane.ClientForController("pvc-protection-controller")),
      deleted_claims_(plane, std::bind_front(&StorageProtectionController::ReconcileClaim, this)),
      deleted_volumes_(plane,
                       std::bind_front(&StorageProtectionController::ReconcileVolume, this)) {
  claims_.OnChange([this](const kube::Change& change) {
    if (change.after && change.after->IsBeingDeleted()) deleted_claims_.Add(change.after->key());
  });
  volumes_.OnChange([this](const kube::Change& change) {
    if (change.after && change.after->IsBeingDeleted()) deleted_volumes_.Add(change.after->key());
  });
  plane.caches().Of(kube::kPods).OnChange([this](const kube::Change& change) {
    if (claims_.objects().empty() || (change.after && !change.after->IsBeingDeleted())) return;
    for (const kube::Key& claim : kube::ClaimsOf(change.latest())) deleted_claims_.Add(claim);
  });
}

Task<Result<kube::Next>> StorageProtectionController::ReconcileClaim(kube::Key key) {
  const std::optional<kube::Object> claim = claims_.Get(key);
  if (!claim || std::ranges::any_of(users_.Of(key),
                                    [&](const Pod& pod) { return HoldsClaim(pod, *claim); })) {
    co_return kube::Next::Done();
  }
  co_return co_await Release(kube::kClaims, *claim, kube::kClaimProtection);
}

Task<Result<kube::Next>> StorageProtectionController::ReconcileVolume(kube::Key key) {
  const std::optional<kube::Object> volume = volumes_.Get(key);
  if (!volume || Text(volume->status(), "phase") == "Bound") co_return kube::Next::Done();
  co_return co_await Release(kube::kVolumes, *volume, kube::kVolumeProtection);
}

Task<Result<kube::Next>> StorageProtectionController::Release(const kube::Resource& resource,
                                                              kube::Object object,
                                                              std::string_view finalizer) {
  if (!object.IsBeingDeleted() || !object.HasFinalizer(finalizer)) co_return kube::Next::Done();
  Strings others = ToStrings(object.finalizers());
  std::erase(others, finalizer);
  const Result<kube::Object> patched =
      co_await client_.PatchIfUnchanged(resource, object, {{"metadata", {{"finalizers", others}}}});
  ARCSIM_CO_TRY(patched.status().Ignoring(kube::kNotFound));
  co_return kube::Next::Done();
}

}  // namespace arcsim::cluster
