#include "fakes/schema/kinds/claims.h"

#include <fmt/format.h>

#include "fakes/schema/common_rules.h"
#include "fakes/schema/edit.h"
#include "fakes/schema/internal_form.h"
#include "fakes/schema/kinds/kinds.h"
#include "fakes/schema/pod/warnings.h"
#include "fakes/schema/resource_lists.h"

namespace arcsim::schema {
namespace {

void CheckAccessModes(Field modes) {
  for (const Field mode : modes.items()) {
    modes.With(mode).CheckOneOf(
        {"ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"});
  }
  const auto has = [modes](std::string_view mode) { return ContainsText(modes.json(), mode); };
  if (has("ReadWriteOncePod") &&
      (has("ReadOnlyMany") || has("ReadWriteMany") || has("ReadWriteOnce"))) {
    modes.Forbidden("may not use ReadWriteOncePod with other access modes");
  }
}

void CheckDataSource(Field source) {
  if (!source.present()) return;
  source["name"].Require();
  source["kind"].Require();
  if (const Field group = source["apiGroup"]; !group.empty()) {
    group.Check(kube::CheckDnsSubdomain);
  } else if (source["kind"].text() != "PersistentVolumeClaim") {
    source.Invalid(source["kind"].text(),
                   "must be 'PersistentVolumeClaim' when referencing the default apiGroup");
  }
}

void DefaultClaim(Json& claim) {
  DefaultClaimSpec(&EnsureObject(claim, "spec"));
  SetDefault(&EnsureObject(claim, "status"), "phase", "Pending");
}

// Each of dataSource and dataSourceRef stands in for the other.
void PrepareClaim(Json& claim, const Json& /*old*/) {
  Json& spec = EnsureObject(claim, "spec");
  if (Has(spec, "dataSource")) SetDefault(&spec, "dataSourceRef", At(spec, "dataSource"));
  if (Has(spec, "dataSourceRef")) SetDefault(&spec, "dataSource", At(spec, "dataSourceRef"));
}

void CheckClaimChange(Field claim, const Json& old) {
  const Field spec = claim["spec"];
  Json before = At(old, "spec");
  Json rest = spec.json();
  if (!Has(before, "volumeName")) CopyMember(rest, "volumeName", before);
  if (!Has(before, "storageClassName")) Erase(&rest, "storageClassName");
  if (Text(claim.json(), "status", "phase") == "Bound") {
    CopyMember(before, "volumeAttributesClassName", rest);
    CopyMember(At(before, "resources"), "requests", EnsureObject(rest, "resources"));
  }
  if (rest != before) {
    spec.Forbidden(
        "spec is immutable after creation except resources.requests and volumeAttributesClassName "
        "for bound claims\n" +
        InternalDiff(types::Named("core.v1.PersistentVolumeClaimSpec"), before, rest));
  }
  const Field size = spec["resources"]["requests"]["storage"];
  if (AmountOf(size) < kube::Quantity::Of(At(before, "resources", "requests", "storage")) &&
      AmountOf(size) <= kube::Quantity::Of(At(old, "status", "capacity", "storage"))) {
    size.Forbidden("field can not be less than status.capacity");
  }
  claim.With(spec)["volumeMode"].CheckUnchanged(At(before, "volumeMode"));
}

void WarnOfClaim(Field claim, const Json& /*old*/) {
  WarnOfFractionalBytes(claim["spec"]["resources"]["requests"].Key("storage"));
  WarnOfFractionalBytes(claim["spec"]["resources"]["limits"].Key("storage"));
}

void DefaultPersistentVolume(Json& volume) {
  SetDefault(&EnsureObject(volume, "status"), "phase", "Pending");
  SetDefault(Find(volume, "spec"), "persistentVolumeReclaimPolicy", "Retain");
  SetDefault(Find(volume, "spec"), "volumeMode", "Filesystem");
  SetDefault(Find(volume, "spec", "hostPath"), "type", "");
}

void CheckPersistentVolume(Field volume, const Json& /*old*/) {
  const Field spec = volume["spec"];
  spec["accessModes"].Require();
  CheckAccessModes(spec["accessModes"]);
  spec["capacity"].Require();
  spec["persistentVolumeReclaimPolicy"].CheckOneOf({"Delete", "Recycle", "Retain"});
  if (spec["local"].present() && !spec["nodeAffinity"].present()) {
    spec["nodeAffinity"].Required("Local volume requires node affinity");
  }
}

void DefaultStorageClass(Json& storage) {
  SetDefault(&storage, "reclaimPolicy", "Delete");
  SetDefault(&storage, "volumeBindingMode", "Immediate");
}

void CheckStorageClass(Field storage, const Json& /*old*/) {
  storage["provisioner"].Require();
  storage["reclaimPolicy"].CheckOneOf({"Delete", "Retain"});
  storage["volumeBindingMode"].CheckOneOf({"Immediate", "WaitForFirstConsumer"});
}

void CheckStorageClassChange(Field storage, const Json& old) {
  for (const std::string_view name : {"parameters", "provisioner", "reclaimPolicy"}) {
    if (storage[name].json() == At(old, name)) continue;
    storage[name].Forbidden(fmt::format("updates to {} are forbidden.", name));
  }
  storage["volumeBindingMode"].CheckUnchanged(At(old, "volumeBindingMode"));
}

}  // namespace

void DefaultClaimSpec(Json* spec) {
  SetDefault(spec, "volumeMode", "Filesystem");
  RoundAmounts(FindMember(spec, "resources"), {"limits", "requests"});
}

void CheckClaimSpec(Field spec) {
  spec["accessModes"].Require("at least 1 access mode is required");
  CheckLabelSelector(spec["selector"]);
  CheckAccessModes(spec["accessModes"]);
  const Field resources = spec["resources"];
  if (const Field size = resources.With(resources["requests"]).Key("storage");
      size.Require() && AmountOf(size) <= kube::Quantity()) {
    size.Invalid("must be greater than zero");
  }
  if (const Field name = spec["storageClassName"]; !name.empty())
    name.Check(kube::CheckDnsSubdomain);
  spec["volumeMode"].CheckOneOfIfPresent({"Block", "Filesystem"});
  CheckDataSource(spec["dataSource"]);
  CheckDataSource(spec["dataSourceRef"]);
}

std::vector<KindRules> StorageKinds() {
  return {{.kind = "PersistentVolumeClaim",
           .metadata = {.create_check_repeats = 2},
           .defaults = DefaultClaim,
           .prepare = PrepareClaim,
           .check = [](Field claim, const Json&) { CheckClaimSpec(claim["spec"]); },
           .checks_update_twice = true,
           .check_change = CheckClaimChange,
           .warn = WarnOfClaim},
          {.kind = "PersistentVolume",
           .defaults = DefaultPersistentVolume,
           .check = CheckPersistentVolume},
          {.group = "storage.k8s.io",
           .kind = "StorageClass",
           .defaults = DefaultStorageClass,
           .check = CheckStorageClass,
           .check_change = CheckStorageClassChange}};
}

}  // namespace arcsim::schema
