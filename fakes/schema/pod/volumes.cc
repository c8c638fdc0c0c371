#include "fakes/schema/pod/volumes.h"

#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "fakes/schema/common_rules.h"
#include "fakes/schema/kinds/claims.h"
#include "fakes/schema/pod/environment.h"

namespace arcsim::schema {
namespace {

void CheckFileMode(Field mode) {
  if (mode.integer() < 0 || mode.integer() > 0777) {
    mode.Invalid("must be a number between 0 and 0777 (octal), both inclusive");
  }
}

// The kubelet keeps names that start with two dots for itself.
void CheckFilePath(Field path) {
  if (!path.Require()) return;
  path.Check(CheckRelativePath);
  if (path.text().starts_with("..") && !path.text().starts_with("../")) {
    path.Invalid("must not start with '..'");
  }
}

void CheckKeyToPath(Field item) {
  item["key"].Require();
  CheckFilePath(item["path"]);
  CheckFileMode(item["mode"]);
}

void CheckKeyedSource(Field source) {
  CheckFileMode(source["defaultMode"]);
  for (const Field item : source["items"].items()) CheckKeyToPath(item);
}

void CheckDownwardFile(Field file) {
  CheckFilePath(file["path"]);
  const Field field = file["fieldRef"];
  const Field resource = file["resourceFieldRef"];
  if (field.present()) {
    CheckFieldRef(field, DownwardTarget::kVolume);
    if (resource.present()) {
      file.Invalid("resource", "fieldRef and resourceFieldRef can not be specified simultaneously");
    }
  } else if (resource.present()) {
    CheckResourceFieldRef(resource, DownwardTarget::kVolume);
  } else {
    file.Required("one of fieldRef and resourceFieldRef is required");
  }
  CheckFileMode(file["mode"]);
}

void CheckDownwardSource(Field source) {
  CheckFileMode(source["defaultMode"]);
  for (const Field file : source["items"].items()) CheckDownwardFile(source.With(file));
}

void CheckTokenProjection(Field projected, Field token) {
  const Field seconds = token["expirationSeconds"];
  if (seconds.integer() < 600) seconds.Invalid("may not specify a duration less than 10 minutes");
  if (seconds.integer() > std::int64_t{1} << 32) {
    seconds.Invalid("may not specify a duration larger than 2^32 seconds");
  }
  CheckFilePath(projected.With(token)["path"]);
}

void CheckProjectedSource(Field projected) {
  CheckFileMode(projected["defaultMode"]);
  NameSet paths;
  const auto claim = [&](Field path, Field shown) {
    if (path.empty() || paths.insert(path.text()).second) return;
    projected.Invalid(shown.text(), "conflicting duplicate paths");
  };
  for (const Field source : projected["sources"].items()) {
    for (const Field keyed : {source["secret"], source["configMap"]}) {
      if (keyed.present()) keyed["name"].Require();
      for (const Field item : keyed["items"].items()) {
        CheckKeyToPath(item);
        claim(item["path"], keyed["name"]);
      }
    }
    const Field downward = source["downwardAPI"];
    for (const Field file : downward["items"].items()) {
      CheckDownwardFile(downward.With(file));
      claim(file["path"], file["path"]);
    }
    if (const Field token = source["serviceAccountToken"]; token.present()) {
      CheckTokenProjection(projected, token);
    }
    if (source.size() > 1) source.Forbidden("may not specify more than 1 volume type per source");
  }
}

void CheckEmptyDirSource(Field source) {
  if (const Field limit = source["sizeLimit"]; limit.text().starts_with('-')) {
    limit.Forbidden("SizeLimit field must be a valid resource quantity");
  }
}

void CheckHostPathSource(Field source) {
  if (source["path"].empty()) return;
  source["path"].Check(CheckNoBacksteps);
  source["type"].CheckOneOf({"", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate",
                             "File", "FileOrCreate", "Socket"});
}

void CheckNfsSource(Field source) {
  if (const Field path = source["path"]; !path.text().starts_with('/')) {
    path.Invalid("must be an absolute path");
  }
}

void CheckCsiSource(Field source) {
  const Field driver = source["driver"];
  if (driver.text().size() > 63) driver.TooLong(63);
  for (const std::string& problem : kube::CheckDnsSubdomain(Lower(driver.text()))) {
    driver.Invalid(problem);
  }
  if (const Field secret = source["nodePublishSecretRef"];
      secret.present() && secret["name"].Require()) {
    source["name"].Check(kube::CheckDnsSubdomain, secret["name"].text());
  }
}

void CheckEphemeralSource(Field source) {
  const Field claim = source["volumeClaimTemplate"];
  if (!claim.Require()) return;
  const Field metadata = claim["metadata"];
  CheckAnnotations(metadata["annotations"]);
  CheckLabels(metadata["labels"]);
  for (const auto& [key, value] : AsEntries(metadata.json())) {
    if (key != "annotations" && key != "labels") metadata[key].ForbidIfPresent("cannot be set");
  }
  CheckClaimSpec(claim["spec"]);
}

struct VolumeSourceRules {
  std::string_view name;
  std::array<std::string_view, 3> required;
  void (*check)(Field source) = nullptr;
};

// Where a volume has several sources, the first of these counts.
constexpr auto kVolumeSources = std::to_array<VolumeSourceRules>({
    {"emptyDir", {}, CheckEmptyDirSource},
    {"hostPath", {"path"}, CheckHostPathSource},
    {"gitRepo", {"repository"}},
    {"gcePersistentDisk", {"pdName"}},
    {"awsElasticBlockStore", {"volumeID"}},
    {"secret", {"secretName"}, CheckKeyedSource},
    {"nfs", {"server", "path"}, CheckNfsSource},
    {"iscsi", {"targetPortal", "iqn"}},
    {"glusterfs", {"endpoints", "path"}},
    {"flocker"},
    {"persistentVolumeClaim", {"claimName"}},
    {"rbd", {"monitors", "image"}},
    {"cinder", {"volumeID"}},
    {"cephfs", {"monitors"}},
    {"quobyte", {"registry", "volume"}},
    {"downwardAPI", {}, CheckDownwardSource},
    {"fc"},
    {"flexVolume", {"driver"}},
    {"configMap", {"name"}, CheckKeyedSource},
    {"azureFile", {"secretName", "shareName"}},
    {"vsphereVolume", {"volumePath"}},
    {"photonPersistentDisk", {"pdID"}},
    {"portworxVolume", {"volumeID"}},
    {"azureDisk", {"diskName", "diskURI"}},
    {"storageos", {"volumeName"}},
    {"projected", {}, CheckProjectedSource},
    {"scaleIO", {"gateway", "system", "volumeName"}},
    {"csi", {"driver"}, CheckCsiSource},
    {"ephemeral", {}, CheckEphemeralSource},
});

void CheckVolumeSource(Field volume) {
  bool found = false;
  for (const VolumeSourceRules& rules : kVolumeSources) {
    if (!Has(volume.json(), rules.name)) continue;
    const Field source = volume[rules.name];
    if (std::exchange(found, true)) {
      // The server misspells one of them here.
      (rules.name == "downwardAPI" ? volume["downwarAPI"] : source)
          .Forbidden("may not specify more than 1 volume type");
      continue;
    }
    for (const std::string_view key : rules.required) {
      if (!key.empty()) source[key].Require();
    }
    if (rules.check != nullptr) rules.check(source);
    if (volume.size() == 2 && Has(volume.json(), "name")) return;
  }
  if (!found) volume.Required("must specify a volume type");
}

// An ephemeral volume gets a claim named after the pod and itself.
void CheckGeneratedClaimName(Field name, std::string_view pod_name) {
  if (pod_name.empty() || name.empty()) return;
  const std::string claim = fmt::format("{}-{}", pod_name, name.text());
  for (const std::string& problem : kube::CheckDnsSubdomain(claim)) {
    name.Invalid(fmt::format("PVC name {}: {}", Quote(claim), problem));
  }
}

void CheckClaimIsNotGenerated(Field claim, const Json& volumes, std::string_view pod_name) {
  if (claim.empty() || !claim.text().starts_with(fmt::format("{}-", pod_name))) return;
  if (Has(FindItem(volumes, "name", claim.text().substr(pod_name.size() + 1)), "ephemeral")) {
    claim.Invalid("must not reference a PVC that gets created for an ephemeral volume");
  }
}

}  // namespace

PodVolumes CheckVolumes(Field volumes, std::string_view pod_name) {
  PodVolumes valid;
  const FieldErrors& errors = volumes.report().errors();
  for (const Field volume : volumes.items()) {
    const std::size_t earlier = errors.size();
    const Field name = volume["name"];
    CheckVolumeSource(volume);
    if (Has(volume.json(), "ephemeral")) CheckGeneratedClaimName(name, pod_name);
    name.RequireAndCheck(kube::CheckDnsLabel);
    if (valid.contains(name.text())) name.Duplicate();
    if (errors.size() == earlier) valid.emplace(name.text(), &volume.json());
    CheckClaimIsNotGenerated(volume["persistentVolumeClaim"]["claimName"], volumes.json(),
                             pod_name);
  }
  return valid;
}

}  // namespace arcsim::schema
