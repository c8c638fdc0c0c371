#pragma once

#include "fakes/apiserver/admission/admission.h"

// The admission plug-ins, by Kubernetes' names. Each passes what does not concern it.
namespace arcsim::apiserver {

// Mutating.
Status AdmitNamespaceLifecycle(Backend& backend, Attempt& attempt);
Status AdmitLimitRanger(Backend& backend, Attempt& attempt);
Status AdmitServiceAccount(Backend& backend, Attempt& attempt);
Status AdmitPriority(Backend& backend, Attempt& attempt);
Status AdmitDefaultTolerationSeconds(Backend& backend, Attempt& attempt);
Status AdmitRuntimeClass(Backend& backend, Attempt& attempt);

// Validating.
Status ValidateLimitRanger(Backend& backend, Attempt& attempt);
Status ValidatePodSecurity(Backend& backend, Attempt& attempt);
Status ValidatePriority(Backend& backend, Attempt& attempt);
Status ValidateOwnerReferencesPermission(Backend& backend, Attempt& attempt);

inline constexpr std::string_view kOwnerReferencesPlugin = "OwnerReferencesPermissionEnforcement";

}  // namespace arcsim::apiserver
