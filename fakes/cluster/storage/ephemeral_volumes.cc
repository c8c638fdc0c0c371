#include "fakes/cluster/storage/ephemeral_volumes.h"

#include <fmt/format.h>

#include "core/kube/storage.h"

namespace arcsim::cluster {

Status CheckClaimIsForPod(const kube::Object& claim, const kube::Object& pod) {
  if (Text(claim.controller(), "uid") == pod.uid()) return {};
  return Status::Error(fmt::format("PVC {} was not created for pod {} (pod is not owner)",
                                   claim.key().ToString(), pod.key().ToString()));
}

EphemeralVolumeController::EphemeralVolumeController(ControlPlane& plane)
    : pods_(plane.caches().Of(kube::kPods)),
      claims_(plane.caches().Of(kube::kClaims)),
      users_(pods_),
      client_(plane.ClientFor({"system:serviceaccount:kube-system:ephemeral-volume-controller",
                               "kube-controller-manager", "ephemeral_volume"})),
      loop_(plane, std::bind_front(&EphemeralVolumeController::Reconcile, this)) {
  pods_.OnChange([this](const kube::Change& change) {
    if (!change.after || (change.before && change.before->uid() == change.after->uid())) return;
    if (!kube::ClaimsOf(*change.after).empty()) loop_.Add(change.after->key());
  });
  claims_.OnChange([this](const kube::Change& change) {
    if (change.after) return;
    for (const Pod& pod : users_.Of(change.before->key())) loop_.Add(pod.key());
  });
}

Task<Result<kube::Next>> EphemeralVolumeController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> pod = pods_.Get(key);
  if (!pod || pod->IsBeingDeleted()) co_return kube::Next::Done();
  for (const Json& volume : Items(pod->spec(), "volumes")) {
    if (!Has(volume, "ephemeral")) continue;
    const Status created = (co_await CreateClaim(Pod(*pod), volume))
                               .WithContext("ephemeral volume " + Text(volume, "name"));
    if (created.ok()) continue;
    client_.RecordWarning(*pod, {"FailedBinding", created.message()});
    co_return created;
  }
  co_return kube::Next::Done();
}

Task<Status> EphemeralVolumeController::CreateClaim(Pod pod, Json volume) {
  const std::string name = kube::ClaimNameOf(pod, volume);
  if (const auto present = claims_.Get({pod.ns(), name})) {
    co_return CheckClaimIsForPod(*present, pod);
  }
  Json claim = At(volume, "ephemeral", "volumeClaimTemplate");
  claim["metadata"]["name"] = name;
  claim["metadata"]["namespace"] = pod.ns();
  claim["metadata"]["ownerReferences"][0] = kube::ControllerReference(pod);
  co_return (co_await client_.api().Create(kube::kClaims, std::move(claim)))
      .status()
      .WithContext("create PVC " + name);
}

}  // namespace arcsim::cluster
