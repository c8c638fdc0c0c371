#include "fakes/cluster/storage/binder.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/quantity.h"
#include "fakes/cluster/scheduler/fit.h"
#include "fakes/cluster/storage/matching.h"

namespace arcsim::cluster {
namespace {

constexpr std::string_view kFreeVolumes = "free";
// Often enough that a claim's Event never expires.
constexpr Duration kClaimReminderPeriod = 30min;

kube::Key HolderOf(const kube::Object& volume) {
  return {Text(volume.spec(), "claimRef", "namespace"), Text(volume.spec(), "claimRef", "name")};
}

Json ReferenceToClaim(const kube::Object& claim) {
  return {{"apiVersion", "v1"},
          {"kind", kube::kClaims.kind},
          {"namespace", claim.ns()},
          {"name", claim.name()},
          {"uid", claim.uid()}};
}

kube::Quantity CapacityOf(const kube::Object& volume) {
  return kube::Quantity::Of(At(volume.spec(), "capacity", "storage"));
}

Json NewVolume(const kube::Object& claim, const kube::Object& storage_class,
               const std::optional<kube::Object>& node) {
  const std::string name = "pvc-" + claim.uid();
  const std::string& provisioner = Text(storage_class.json(), "provisioner");
  Json spec = {{"accessModes", At(claim.spec(), "accessModes")},
               {"capacity", {{"storage", At(claim.spec(), "resources", "requests", "storage")}}},
               {"volumeMode", At(claim.spec(), "volumeMode")},
               {"storageClassName", storage_class.name()},
               {"persistentVolumeReclaimPolicy", At(storage_class.json(), "reclaimPolicy")},
               {"claimRef", ReferenceToClaim(claim)},
               {"csi", {{"driver", provisioner}, {"volumeHandle", name}}}};
  Json terms = AllowedNodeTerms(storage_class);
  const std::string_view place = DiskTopologyKey(storage_class);
  if (node && !node->label(place).empty()) terms = TermsForLabel(place, node->label(place));
  if (!terms.is_null()) spec["nodeAffinity"]["required"]["nodeSelectorTerms"] = std::move(terms);
  return {{"metadata",
           {{"name", name}, {"annotations", {{"pv.kubernetes.io/provisioned-by", provisioner}}}}},
          {"spec", std::move(spec)}};
}

}  // namespace

VolumeBinder::VolumeBinder(ControlPlane& plane, const Options& options)
    : clock_(plane.clock()),
      claims_(plane.caches().Of(kube::kClaims)),
      volumes_(plane.caches().Of(kube::kVolumes)),
      classes_(plane.caches().Of(kube::kStorageClasses)),
      nodes_(plane.caches().Of(kube::kNodes)),
      volumes_by_claim_(volumes_.AddIndex([](const kube::Object& volume) {
        return Has(volume.spec(), "claimRef") ? HolderOf(volume).ToString()
                                              : std::string(kFreeVolumes);
      })),
      client_(plane.ClientFor({"system:serviceaccount:kube-system:persistent-volume-binder",
                               "kube-controller-manager", "persistentvolume-controller"})),
      provision_(options.timings.volume_provision),
      random_(plane.ForkRandom()),
      tasks_(clock_),
      claims_to_bind_(plane, std::bind_front(&VolumeBinder::ReconcileClaim, this)),
      volumes_to_check_(plane, std::bind_front(&VolumeBinder::ReconcileVolume, this)) {
  claims_.OnChange([this](const kube::Change& change) {
    const kube::Key key = change.latest().key();
    claims_to_bind_.Add(key);
    if (change.after) return;
    for (const auto& [name, volume] : volumes_by_claim_.Find(key.ToString())) {
      volumes_to_check_.Add(name);
    }
  });
  volumes_.OnChange([this](const kube::Change& change) {
    if (!change.after) return;
    volumes_to_check_.Add(change.after->key());
    if (!Has(change.after->spec(), "claimRef")) return RetryPendingClaims();
    claims_to_bind_.Add(HolderOf(*change.after));
  });
  classes_.OnChange([this](const kube::Change& /*change*/) { RetryPendingClaims(); });
  if (options.has_default_storage_class) tasks_.Spawn(CreateDefaultClass());
}

Task<> VolumeBinder::CreateDefaultClass() {
  const Json standard = {
      {"metadata",
       {{"name", "standard"}, {"annotations", {{kube::kDefaultClassAnnotation, "true"}}}}},
      {"provisioner", kBuiltInProvisioner},
      {"volumeBindingMode", "WaitForFirstConsumer"}};
  ARCSIM_CHECK((co_await client_.api().Create(kube::kStorageClasses, standard)).ok());
}

void VolumeBinder::RetryPendingClaims() {
  for (const auto& [key, claim] : claims_.objects()) {
    if (!IsBound(claim)) claims_to_bind_.Add(key);
  }
}

Task<Result<kube::Next>> VolumeBinder::ReconcileClaim(kube::Key key) {
  const std::optional<kube::Object> claim = claims_.Get(key);
  if (!claim || IsBound(*claim) || claim->IsBeingDeleted()) {
    provisioning_.erase(key);
    co_return kube::Next::Done();
  }
  const std::string& class_name = Text(claim->spec(), "storageClassName");
  const std::optional<kube::Object> storage_class = classes_.Get({.name = class_name});
  const std::string& selected = claim->annotation(kube::kSelectedNodeAnnotation);
  const std::optional<kube::Object> node = nodes_.Get({.name = selected});
  const bool names_its_volume = Has(claim->spec(), "volumeName");
  const bool needs_node = storage_class && WaitsForFirstConsumer(*storage_class);

  if (needs_node && selected.empty() && !names_its_volume) {
    client_.RecordNormal(*claim, {"WaitForFirstConsumer",
                                  "waiting for first consumer to be created before binding"});
    co_return kube::Next::Done();
  }
  if (const std::optional<kube::Object> volume = FindVolume(*claim, node)) {
    ARCSIM_CO_TRY(co_await Bind(*claim, *volume));
  } else if (!selected.empty() && (!node || (storage_class && !CanProvision(*storage_class)))) {
    // The node or its volume has gone since the scheduler chose it, so the scheduler chooses again.
    ARCSIM_CO_TRY(co_await client_.PatchIfUnchanged(
        kube::kClaims, *claim,
        {{"metadata", {{"annotations", {{kube::kSelectedNodeAnnotation, nullptr}}}}}}));
  } else if (class_name.empty() || names_its_volume) {
    client_.RecordNormal(*claim, {"FailedBinding",
                                  "no persistent volumes available for this claim and no storage "
                                  "class is set"});
  } else if (!storage_class) {
    client_.RecordWarning(
        *claim, {"ProvisioningFailed",
                 fmt::format("storageclass.storage.k8s.io {} not found", Quote(class_name))});
    co_return kube::Next::After(kClaimReminderPeriod);
  } else if (CanProvision(*storage_class)) {
    co_return co_await Provision(*claim, *storage_class, node);
  }
  co_return kube::Next::Done();
}

// One that is reserved for the claim comes first, and then the smallest.
std::optional<kube::Object> VolumeBinder::FindVolume(
    const kube::Object& claim, const std::optional<kube::Object>& node) const {
  for (const auto& [key, volume] : volumes_by_claim_.Find(claim.key().ToString())) {
    if (CanServe(volume, claim)) return volume;
  }
  std::optional<kube::Object> smallest;
  for (const auto& [key, volume] : volumes_by_claim_.Find(kFreeVolumes)) {
    if (!CanServe(volume, claim) || (node && !MatchesNodeTerms(*node, NodeTermsOf(volume))))
      continue;
    if (!smallest || CapacityOf(volume) < CapacityOf(*smallest)) smallest = volume;
  }
  return smallest;
}

Task<Result<kube::Next>> VolumeBinder::Provision(kube::Object claim, kube::Object storage_class,
                                                 std::optional<kube::Object> node) {
  if (!DiskTopologyKey(storage_class).empty() && IsShareable(claim) &&
      Text(claim.spec(), "volumeMode") != "Block") {
    client_.RecordWarning(
        claim, {"ProvisioningFailed",
                fmt::format("failed to provision volume with StorageClass {}: rpc error: code = "
                            "InvalidArgument desc = Volume capabilities not supported",
                            Quote(storage_class.name()))});
    co_return kube::Next::After(kClaimReminderPeriod);
  }
  Provisioning& work = provisioning_[claim.key()];
  if (work.claim_uid != claim.uid())
    work = {claim.uid(), clock_.Now() + provision_.Sample(random_)};
  if (clock_.Now() < work.done) co_return kube::Next::After(work.done - clock_.Now());

  if (!node) node = AnyNodeFor(storage_class);
  const Result<kube::Object> volume =
      co_await client_.api().Create(kube::kVolumes, NewVolume(claim, storage_class, node));
  ARCSIM_CO_TRY(volume.status().Ignoring(kube::kAlreadyExists));
  if (volume.ok()) {
    client_.RecordNormal(
        claim, {"ProvisioningSucceeded", "Successfully provisioned volume " + volume->name()});
  }
  co_return kube::Next::Done();
}

// With no pod to go by, a driver makes the disk in any zone that has a node.
std::optional<kube::Object> VolumeBinder::AnyNodeFor(const kube::Object& storage_class) {
  const Json allowed = AllowedNodeTerms(storage_class);
  std::vector<kube::Object> candidates;
  for (const auto& [key, node] : nodes_.objects()) {
    const bool has_place = !node.label(DiskTopologyKey(storage_class)).empty();
    if (has_place && MatchesNodeTerms(node, allowed)) candidates.push_back(node);
  }
  if (candidates.empty()) return std::nullopt;
  return candidates[random_.Below(candidates.size())];
}

Task<Status> VolumeBinder::Bind(kube::Object claim, kube::Object volume) {
  ARCSIM_CO_ASSIGN(
      volume, co_await client_.PatchIfUnchanged(
                  kube::kVolumes, volume, {{"spec", {{"claimRef", ReferenceToClaim(claim)}}}}));
  ARCSIM_CO_TRY(co_await client_.ReportStatus(kube::kVolumes, volume, {{"phase", "Bound"}}));
  Json binding = {{"spec", {{"volumeName", volume.name()}}}};
  binding["metadata"]["annotations"]["pv.kubernetes.io/bind-completed"] = "yes";
  ARCSIM_CO_ASSIGN(claim, co_await client_.PatchIfUnchanged(kube::kClaims, claim, binding));
  co_return co_await client_.ReportStatus(kube::kClaims, claim,
                                          {{"phase", "Bound"},
                                           {"accessModes", At(volume.spec(), "accessModes")},
                                           {"capacity", At(volume.spec(), "capacity")}});
}

Task<Result<kube::Next>> VolumeBinder::ReconcileVolume(kube::Key key) {
  const std::optional<kube::Object> volume = volumes_.Get(key);
  if (!volume) co_return kube::Next::Done();
  const std::string& holder_uid = Text(volume->spec(), "claimRef", "uid");
  const std::optional<kube::Object> claim = claims_.Get(HolderOf(*volume));
  if (claim && claim->uid() == holder_uid) co_return kube::Next::Done();
  ARCSIM_CO_TRY(co_await client_.ReportStatus(
      kube::kVolumes, *volume, {{"phase", holder_uid.empty() ? "Available" : "Released"}}));
  if (!holder_uid.empty() && !volume->IsBeingDeleted() &&
      Text(volume->spec(), "persistentVolumeReclaimPolicy") == "Delete") {
    ARCSIM_CO_TRY(co_await client_.Delete(kube::kVolumes, *volume));
  }
  co_return kube::Next::Done();
}

}  // namespace arcsim::cluster
