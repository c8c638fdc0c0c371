#include "core/kube/storage.h"

#include "core/kube/quantity.h"
#include "fakes/apiserver/admission/plugins.h"

namespace arcsim::apiserver {
namespace {

bool IsDefaultStorageClass(const kube::Object& storage_class) {
  return storage_class.annotation(kube::kDefaultClassAnnotation) == "true" ||
         storage_class.annotation("storageclass.beta.kubernetes.io/is-default-class") == "true";
}

kube::Quantity RequestedSize(const Json& claim) {
  return kube::Quantity::Of(At(claim, "spec", "resources", "requests", "storage"));
}

}  // namespace

// Of several default classes, the newest wins, and then the first by name.
Status AdmitDefaultStorageClass(Backend& backend, AdmissionRequest& admission) {
  if (!admission.Creates(kube::kClaims.plural)) return {};
  if (Has(*admission.object, "spec", "storageClassName")) return {};
  std::optional<kube::Object> newest;
  for (const SharedJson& stored : backend.store.TableOf(kube::kStorageClasses).In("")) {
    const kube::Object candidate(stored);
    if (IsDefaultStorageClass(candidate) && (!newest || candidate.created() > newest->created())) {
      newest = candidate;
    }
  }
  if (newest) (*admission.object)["spec"]["storageClassName"] = newest->name();
  return {};
}

Status AdmitStorageObjectInUseProtection(Backend& /*backend*/, AdmissionRequest& admission) {
  const bool is_claim = admission.Creates(kube::kClaims.plural);
  if (!is_claim && !admission.Creates(kube::kVolumes.plural)) return {};
  const std::string_view finalizer = is_claim ? kube::kClaimProtection : kube::kVolumeProtection;
  Json& finalizers = (*admission.object)["metadata"]["finalizers"];
  if (!ContainsText(finalizers, finalizer)) finalizers.push_back(finalizer);
  return {};
}

Status ValidateClaimResize(Backend& backend, AdmissionRequest& admission) {
  if (admission.old == nullptr || !admission.Writes(kube::kClaims.plural)) return {};
  if (RequestedSize(*admission.object) <= RequestedSize(*admission.old)) return {};
  if (Text(*admission.old, "status", "phase") != "Bound") {
    return admission.Refuse("Only bound persistent volume claims can be expanded");
  }
  const SharedJson storage_class = backend.store.TableOf(kube::kStorageClasses)
                                       .Find("", Text(*admission.old, "spec", "storageClassName"));
  if (storage_class && Flag(*storage_class, "allowVolumeExpansion")) return {};
  return admission.Refuse(
      "only dynamically provisioned pvc can be resized and the storageclass that provisions the "
      "pvc must support resize");
}

}  // namespace arcsim::apiserver
