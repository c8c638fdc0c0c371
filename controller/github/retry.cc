#include "controller/github/retry.h"

#include <fmt/format.h>

#include "controller/github/exchange.h"
#include "controller/github/rate_limit.h"
#include "core/base/text.h"
#include "core/runtime/await.h"

namespace arcsim::actions {
namespace {

constexpr std::string_view kBadScheme = "unsupported protocol scheme";
constexpr std::string_view kBadHeader = "invalid header field value";

// Fails for a request that Go's HTTP client refuses before it connects. The usual cause is a token
// that ends in a newline.
Status CheckSendable(const Request& request) {
  const std::string scheme = request.origin.substr(0, request.origin.find(':'));
  if (scheme != "http" && scheme != "https") {
    return Status::Error(fmt::format("{} {}", kBadScheme, Quote(scheme)));
  }
  if (request.headers.Get("authorization").find_first_of("\r\n") != std::string::npos) {
    return Status::Error(fmt::format("net/http: {} for \"Authorization\"", kBadHeader));
  }
  return {};
}

Task<Result<Response>> Attempt(Clock& clock, Transport& network, const Request& request,
                               const RetryPolicy& policy) {
  ARCSIM_CO_TRY(CheckSendable(request));
  auto outcome = co_await WithTimeout(clock, policy.attempt_timeout, network.Send(request));
  if (outcome) co_return *std::move(outcome);
  co_return Status::Error(std::string(policy.timeout_error));
}

bool IsRetryable(const Result<Response>& outcome, const RetryPolicy& policy) {
  if (!outcome.ok()) {
    const std::string cause = outcome.status().message();
    if (Contains(cause, kBadHeader)) return policy.retry_invalid_header;
    return !Contains(cause, kBadScheme) && !Contains(cause, "certificate");
  }
  const int code = outcome->code;
  return code == 429 || (code >= 500 && code != 501) ||
         (policy.retry_auth_errors && (code == 401 || code == 403));
}

Duration RetryDelay(int attempt, const Result<Response>& outcome, Time now, Random* jitter) {
  if (outcome.ok() && (outcome->code == 429 || outcome->code == 503)) {
    if (const auto asked = RetryAfterOf(*outcome, now)) return *asked;
  }
  const Duration wait = 1s * (1 << (attempt - 1));
  return jitter == nullptr ? wait : Delay::Uniform(wait, wait + wait / 2).Sample(*jitter);
}

Status GiveUp(const Request& request, int attempts, const Result<Response>& last) {
  const std::string text =
      fmt::format("{} {} giving up after {} attempt(s)", request.method, UrlOf(request), attempts);
  return last.ok() ? Status::Error(text) : AsUrlError(request, last.status()).WithContext(text);
}

}  // namespace

Task<Result<Response>> SendWithRetries(Clock& clock, Transport& network, const Request& request,
                                       const RetryPolicy& policy) {
  for (int attempt = 1;; ++attempt) {
    Result<Response> outcome = co_await Attempt(clock, network, request, policy);
    if (!outcome.ok() && policy.on_no_reply) {
      policy.on_no_reply(AsUrlError(request, outcome.status()));
    }
    const bool repeat = IsRetryable(outcome, policy);
    if (repeat && attempt < policy.attempts) {
      co_await clock.Sleep(RetryDelay(attempt, outcome, clock.Now(), policy.jitter));
    } else if (outcome.ok() && (!repeat || policy.keep_last_outcome)) {
      co_return outcome;
    } else {
      co_return AsUrlError(
          request, policy.keep_last_outcome ? outcome.status() : GiveUp(request, attempt, outcome));
    }
  }
}

}  // namespace arcsim::actions
