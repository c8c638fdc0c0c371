#pragma once

#include <vector>

#include "fakes/apiserver/admission/admission.h"

namespace arcsim::apiserver {

// The ResourceQuotas that a write draws on, as they will be afterwards.
using QuotaCharge = std::vector<Json>;

Result<QuotaCharge> CheckQuota(Backend& backend, const Attempt& attempt);
// No time may pass between the two.
void Charge(Backend& backend, const QuotaCharge& charge);

}  // namespace arcsim::apiserver
