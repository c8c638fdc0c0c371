#pragma once

#include <functional>

#include "core/net/http.h"
#include "core/runtime/clock.h"

namespace arcsim::actions {

struct RetryPolicy {
  // Whether 401 and 403 are worth another try, as 429 and most 5xx always are.
  bool retry_denials = false;
  // Whether the last attempt's outcome is passed on. Otherwise its reply is lost in a "giving up".
  bool keep_last_outcome = false;
  // Told of each attempt that got no reply.
  std::function<void(const Status&)> on_no_reply;
};

// Sends as go-retryablehttp does for ARC: five attempts of at most five minutes each, 1, 2, 4 and 8
// seconds apart unless the reply has Retry-After. Requests of every method are repeated.
Task<Result<Response>> SendWithRetries(Clock& clock, Transport& network, const Request& request,
                                       const RetryPolicy& policy);

}  // namespace arcsim::actions
