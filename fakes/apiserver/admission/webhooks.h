#pragma once

#include <vector>

#include "fakes/apiserver/admission/admission.h"

namespace arcsim::apiserver {

// The webhooks, of all configurations of one kind, whose rules match the request, in calling order.
std::vector<SharedJson> WebhooksFor(Backend& backend, const kube::Resource& configurations,
                                    const AdmissionRequest& admission);

// Calls one of them, unless its selectors exclude the request. Returns whether it changed the
// object, which only a `mutating` one may.
Task<Result<bool>> CallWebhook(Backend& backend, const Json& webhook, AdmissionRequest& admission,
                               bool mutating);

}  // namespace arcsim::apiserver
