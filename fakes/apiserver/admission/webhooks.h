#pragma once

#include <vector>

#include "fakes/apiserver/admission/admission.h"

namespace arcsim::apiserver {

// The webhooks, of all configurations of one kind, whose rules name the attempt, in calling order.
std::vector<SharedJson> WebhooksFor(Backend& backend, const kube::Resource& configurations,
                                    const Attempt& attempt);

// Asks one of them, unless its selectors leave the attempt out. Returns whether it changed the
// object, which only a `mutating` one may.
Task<Result<bool>> CallWebhook(Backend& backend, const Json& webhook, Attempt& attempt,
                               bool mutating);

}  // namespace arcsim::apiserver
