#pragma once

#include <vector>

#include "fakes/apiserver/admission/admission.h"

namespace arcsim::apiserver {

// The ResourceQuotas that a write draws on, as they will be afterwards.
using QuotaCharge = std::vector<Json>;

Result<QuotaCharge> CheckQuota(Backend& backend, const AdmissionRequest& admission);
// Stores those quotas. The caller must not suspend between CheckQuota and this.
void Charge(Backend& backend, const QuotaCharge& charge);

}  // namespace arcsim::apiserver
