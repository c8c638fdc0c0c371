#include "controller/github/connection.h"

#include <fmt/format.h>

#include "controller/github/crypto.h"
#include "controller/github/rate_limit.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

constexpr Duration kAdminTokenMargin = 60s;
constexpr Duration kBoundedCallTimeout = 10s;

bool IsAuthError(int code) { return code == 401 || code == 403; }

}  // namespace

Connection::Connection(Process& process, const releases::Release& release, ConfigUrl url,
                       ClientOptions options)
    : process_(process),
      release_(release),
      traits_(releases::ClientTraitsOf(release)),
      wording_(ClientWording::Of(traits_)),
      url_(std::move(url)),
      options_(std::move(options)),
      identity_{release.version, options_.subsystem, 0, !options_.proxy.empty()},
      user_agent_(wording_->UserAgent(identity_)),
      lock_(process.clock) {
  // ARC's controller passes no logger to actions/scaleset, so there only the listener's client
  // logs.
  if (!traits_.scaleset_client || IsListener()) log_ = process.log;
}

void Connection::SetScaleSetId(std::int64_t id) {
  identity_.scale_set_id = id;
  user_agent_ = wording_->UserAgent(identity_);
}

std::unique_ptr<Connection> Connection::Clone() const {
  return std::make_unique<Connection>(process_, release_, url_, options_);
}

Task<Result<Exchange>> Connection::Call(ServiceCall call) {
  Mutex::Guard guard = co_await lock_.Lock();
  deadline_ = process_.clock.Now() + kBoundedCallTimeout;
  ARCSIM_CO_TRY(wording_->WrapError("failed to create new actions service request",
                                    co_await FetchAdminTokenIfExpiring()));
  if (!traits_.serial_github_calls) guard.reset();

  const CallKind kind = call.kind;
  const std::string_view reply = call.reply;
  ARCSIM_CO_ASSIGN(Exchange exchange, co_await Send(ServiceRequest(std::move(call))));
  co_return Expect(std::move(exchange), kind, reply.empty() ? 204 : 200, reply);
}

Task<Status> Connection::RenewAdminToken() {
  const Mutex::Guard guard = co_await lock_.Lock();
  co_return co_await FetchAdminTokenIfExpiring();
}

Request Connection::ServiceRequest(ServiceCall call) const {
  Request request{.method = std::move(call.method),
                  .origin = service_.origin(),
                  .path = service_.path + call.path,
                  .query = service_.query,
                  .headers = {{"authorization", "Bearer " + admin_token_},
                              {"content-type", "application/json"}}};
  // Go sends a query sorted by name.
  StringMap query = {{"api-version", "6.0-preview"}};
  query.insert(call.query.begin(), call.query.end());
  for (const auto& [name, value] : query) request.query.Set(name, value);
  if (!call.body.is_null()) request.body = Share(std::move(call.body));
  return request;
}

Task<Result<Exchange>> Connection::Send(Request request, RetryPolicy policy) {
  request.headers.Set("user-agent", user_agent_);
  request.dialing = DialingFor(request.origin);
  policy.keep_last_outcome = policy.retry_auth_errors || traits_.jitters_retries || bounded();
  policy.retry_invalid_header = traits_.retries_invalid_header;
  policy.on_no_reply = [this](const Status& cause) { log_.Error("request failed", cause); };
  if (traits_.jitters_retries) policy.jitter = &process_.random;
  if (bounded()) {
    policy.attempts = 1;
    policy.attempt_timeout = deadline_ - process_.clock.Now();
    policy.timeout_error = "context deadline exceeded";
  }
  Result<Response> reply =
      co_await SendWithRetries(process_.clock, process_.network, request, policy);
  if (!reply.ok()) co_return wording_->NoResponse(request, reply.status());
  co_return Exchange{std::move(request), *std::move(reply)};
}

Result<Exchange> Connection::Expect(Exchange exchange, CallKind kind, int code,
                                    std::string_view reply) const {
  if (exchange.response.code != code) {
    Status failure = wording_->UnexpectedStatus(kind, exchange);
    if (!traits_.honours_rate_limits) return failure;
    return MarkIfRateLimited(failure, exchange.response, process_.clock.Now());
  }
  if (reply.empty()) return exchange;
  Result<SharedJson> body = DecodeObject(exchange.response);
  if (!body.ok()) return wording_->UndecodableBody(exchange, reply, body.status());
  exchange.response.body = *std::move(body);
  return exchange;
}

// The admin token is renewed only when it is about to expire. A 401 on a call that used it does not
// renew it.
Task<Status> Connection::FetchAdminTokenIfExpiring() {
  if (process_.clock.Now() + kAdminTokenMargin <= admin_token_expires_) co_return Status();
  const auto failed = [this](std::string_view step, const Status& cause) {
    return wording_->WrapError("failed to issue update token if needed",
                               cause.WithContext(fmt::format("failed to get {} on refresh", step)));
  };
  log_.Info("refreshing token githubConfigUrl=" + url_.text);

  const Result<std::string> registration = co_await FetchRegistrationToken();
  if (!registration.ok()) co_return failed("runner registration token", registration.status());

  const Result<Exchange> admin = co_await FetchAdminToken(*registration);
  if (!admin.ok()) co_return failed("actions service admin connection", admin.status());
  const Json& reply = admin->response.json();
  const std::optional<Url> service = ParseUrl(Trim(Text(reply, "url"), "/"));
  if (!service || Text(reply, "token").empty()) {
    co_return failed("actions service admin connection", Status::Error("missing url or token"));
  }
  const Result<Time> expires =
      JwtExpiry(Text(reply, "token")).WithContext("failed to parse jwt token");
  if (!expires.ok()) co_return failed("admin token expire at", expires.status());

  service_ = *service;
  if (service_.path == "/") service_.path.clear();
  admin_token_ = Text(reply, "token");
  admin_token_expires_ = *expires;
  co_return Status();
}

Task<Result<std::string>> Connection::FetchAppToken() {
  const Result<std::string> jwt = SignAppJwt(options_.credentials, process_.clock.Now());
  if (!jwt.ok()) {
    co_return wording_->WrapError(
        "failed to create JWT for GitHub app: failed to parse RSA private key from PEM",
        jwt.status());
  }
  Request request = RestRequest(
      fmt::format("/app/installations/{}/access_tokens", options_.credentials.installation_id),
      "Bearer " + *jwt, "application/vnd.github+json");
  log_.Info("getting access token for GitHub App auth accessTokenURL=" + UrlOf(request));
  ARCSIM_CO_ASSIGN(Exchange exchange, co_await Send(std::move(request)));
  const int wanted = traits_.checks_app_token_status ? 201 : exchange.response.code;
  ARCSIM_CO_ASSIGN(exchange, Expect(std::move(exchange), CallKind::kAppToken, wanted,
                                    "access token for GitHub App auth"));
  co_return Text(exchange.response.json(), "token");
}

Task<Result<std::string>> Connection::FetchRegistrationToken() {
  Result<std::string> bearer = options_.credentials.token;
  if (bearer->empty()) bearer = co_await FetchAppToken();
  if (!bearer.ok()) co_return wording_->WrapError("failed to fetch access token", bearer.status());

  Request request = RestRequest(url_.RestPath() + "/actions/runners/registration-token",
                                "Bearer " + *bearer, "application/vnd.github.v3+json");
  log_.Info("getting runner registration token registrationTokenURL=" + UrlOf(request));
  ARCSIM_CO_ASSIGN(Exchange exchange, co_await Send(std::move(request)));
  ARCSIM_CO_ASSIGN(exchange, Expect(std::move(exchange), CallKind::kRegistrationToken, 201,
                                    "runner registration token"));
  co_return Text(exchange.response.json(), "token");
}

Task<Result<Exchange>> Connection::FetchAdminToken(std::string registration_token) {
  Request request = RestRequest("/actions/runner-registration",
                                "RemoteAuth " + std::move(registration_token), "application/json");
  request.body = Share({{"url", url_.text}, {"runner_event", "register"}});
  log_.Info("getting Actions tenant URL and JWT registrationURL=" + UrlOf(request));

  // A registration token can take a moment to become valid, so a 401 or 403 is retried.
  Result<Exchange> outcome =
      co_await (traits_.sixth_sign_in_attempt || traits_.four_sign_in_attempts
                    ? SendUntilAuthorized(std::move(request))
                    : Send(std::move(request), {.retry_auth_errors = true}));
  if (outcome.ok()) {
    const int wanted = outcome->response.succeeded() ? outcome->response.code : 200;
    outcome = Expect(*std::move(outcome), CallKind::kAdminToken, wanted,
                     "actions service admin connection");
  }
  if (!traits_.scaleset_client) co_return outcome;
  co_return std::move(outcome).WithContext("failed to get actions service admin connection");
}

Task<Result<Exchange>> Connection::SendUntilAuthorized(Request request) {
  const std::vector<Duration> pauses = traits_.four_sign_in_attempts
                                           ? std::vector<Duration>{1s, 1500ms, 2s}
                                           : std::vector<Duration>{1s, 2s, 4s, 8s, 16s};
  for (auto pause = pauses.begin();; ++pause) {
    ARCSIM_CO_ASSIGN(Exchange exchange, co_await Send(request));
    if (!IsAuthError(exchange.response.code)) co_return exchange;
    if (pause == pauses.end()) {
      // ARC's message says 3 even when it has retried five times.
      co_return wording_->UnexpectedStatus(CallKind::kAdminToken, exchange)
          .WithContext("unable to register runner after 3 retries");
    }
    // ARC sends the same request again, whose body the first attempt has used up.
    request.body = nullptr;
    co_await process_.clock.Sleep(*pause);
  }
}

Request Connection::RestRequest(std::string_view path, std::string authorization,
                                std::string content_type) const {
  return {.method = "POST",
          .origin = url_.api_origin,
          .path = url_.api_prefix + std::string(path),
          .headers = {{"authorization", std::move(authorization)},
                      {"content-type", std::move(content_type)}}};
}

std::shared_ptr<const Dialing> Connection::DialingFor(const std::string& origin) {
  if (options_.proxy.empty() && options_.root_cas.empty()) return nullptr;
  std::shared_ptr<const Dialing>& dialing = dialings_[origin];
  if (!dialing) dialing = std::make_shared<Dialing>(options_.proxy.For(origin), options_.root_cas);
  return dialing;
}

}  // namespace arcsim::actions
