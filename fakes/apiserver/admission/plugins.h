#pragma once

#include "fakes/apiserver/admission/admission.h"

// The admission plug-ins, by Kubernetes' names. Each admits any request that it does not apply to.
namespace arcsim::apiserver {

// Mutating.
Status AdmitNamespaceLifecycle(Backend& backend, AdmissionRequest& admission);
Status AdmitLimitRanger(Backend& backend, AdmissionRequest& admission);
Status AdmitServiceAccount(Backend& backend, AdmissionRequest& admission);
Status AdmitPriority(Backend& backend, AdmissionRequest& admission);
Status AdmitDefaultTolerationSeconds(Backend& backend, AdmissionRequest& admission);
Status AdmitRuntimeClass(Backend& backend, AdmissionRequest& admission);
Status AdmitDefaultStorageClass(Backend& backend, AdmissionRequest& admission);
Status AdmitStorageObjectInUseProtection(Backend& backend, AdmissionRequest& admission);

// Validating.
Status ValidateClaimResize(Backend& backend, AdmissionRequest& admission);
Status ValidateLimitRanger(Backend& backend, AdmissionRequest& admission);
Status ValidatePodSecurity(Backend& backend, AdmissionRequest& admission);
Status ValidatePriority(Backend& backend, AdmissionRequest& admission);
Status ValidateOwnerReferencesPermission(Backend& backend, AdmissionRequest& admission);

inline constexpr std::string_view kOwnerReferencesPlugin = "OwnerReferencesPermissionEnforcement";

}  // namespace arcsim::apiserver
