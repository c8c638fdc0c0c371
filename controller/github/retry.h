#pragma once

#include <functional>

#include "core/net/http.h"
#include "core/runtime/clock.h"
#include "core/runtime/random.h"

namespace arcsim::actions {

struct RetryPolicy {
  int attempts = 5;
  Duration attempt_timeout = 5min;
  // The error of an attempt that times out.
  std::string_view timeout_error =
      "context deadline exceeded (Client.Timeout exceeded while awaiting headers)";
  // If set, each wait gains up to half as much again.
  Random* jitter = nullptr;
  bool retry_invalid_header = false;
  // Whether 401 and 403 are worth another try, as 429 and most 5xx always are.
  bool retry_auth_errors = false;
  // Whether the last attempt's reply is returned. Otherwise the caller gets a "giving up" error.
  bool keep_last_outcome = false;
  // Called for each attempt that got no reply.
  std::function<void(const Status&)> on_no_reply;
};

// Sends as go-retryablehttp does for ARC: the attempts are 1, 2, 4 and 8 seconds apart unless the
// reply has Retry-After. Requests of every method are repeated.
Task<Result<Response>> SendWithRetries(Clock& clock, Transport& network, const Request& request,
                                       const RetryPolicy& policy);

}  // namespace arcsim::actions
