#pragma once

#include <optional>

#include "core/base/status.h"
#include "core/base/time.h"
#include "core/net/http.h"

// How actions/scaleset recognises a reply that asks the caller to slow down.
namespace arcsim::actions {

// The wait that the reply's Retry-After header asks for, if it has a valid one.
std::optional<Duration> RetryAfterOf(const Response& reply, Time now);

// Returns `failure` as it is, or with the reason kRateLimited if `reply` is a rate limit.
Status MarkIfRateLimited(const Status& failure, const Response& reply, Time now);

// How long to wait after `failure`. It is zero unless the reason is kRateLimited.
Duration CooldownOf(const Status& failure);

}  // namespace arcsim::actions
