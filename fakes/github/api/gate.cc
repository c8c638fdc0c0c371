#include "fakes/github/api/gate.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::github {
namespace {

using Refusal = std::optional<Response>;

Response BadCredentials() { return RestError(401, "Bad credentials"); }

// What follows the scheme, which may be Bearer, token or RemoteAuth.
std::string_view PresentedToken(const Request& request) {
  const std::string_view header = request.headers.Get("authorization");
  const std::size_t space = header.find(' ');
  return space == std::string_view::npos ? "" : Trim(header.substr(space));
}

Json JwtPart(const Strings& parts, std::size_t index) {
  if (parts.size() != 3) return nullptr;
  Result<Json> part = ParseJson(DecodeBase64Url(parts[index]).value_or(""));
  return part.ok() ? *std::move(part) : Json();
}

Refusal AdmitApp(std::string_view jwt, Call& call) {
  const Strings parts = Split(jwt, '.');
  const Json claims = JwtPart(parts, 1);
  const Json& issuer = At(claims, "iss");
  call.grant.credential = issuer.is_number() ? Dump(issuer) : AsText(issuer);
  if (jwt.empty() || call.state.tokens.IsRevoked(call.grant.credential)) return BadCredentials();
  if (!call.parameters().check_app_jwt) return std::nullopt;

  if (Text(JwtPart(parts, 0), "alg") != "RS256" || call.grant.credential.empty()) {
    return RestError(401, "A JSON web token could not be decoded");
  }
  const std::int64_t now = UnixSeconds(call.now());
  if (Int(claims, "iat") > now || Int(claims, "exp") <= now || Int(claims, "exp") > now + 600) {
    return RestError(401, "'Expiration time' claim ('exp') must be within the next ten minutes");
  }
  return std::nullopt;
}

Refusal SpendAllowance(Call& call) {
  const std::optional<std::int64_t>& per_hour = call.parameters().hourly_api_allowance;
  if (!per_hour) return std::nullopt;
  const Allowance allowance = call.state.tokens.Spend(call.grant.credential, *per_hour);
  if (allowance.remaining >= 0) return std::nullopt;
  Response refusal = RestError(403, "API rate limit exceeded.");
  refusal.headers = {{"x-ratelimit-limit", std::to_string(*per_hour)},
                     {"x-ratelimit-remaining", "0"},
                     {"x-ratelimit-reset", std::to_string(UnixSeconds(allowance.resets))}};
  return refusal;
}

Refusal AdmitUser(std::string_view token, Call& call) {
  const Parameters& parameters = call.parameters();
  const bool of_app = token.starts_with(kInstallationTokenPrefix);
  if (of_app) {
    const Grant* grant = call.state.tokens.Find(token, TokenKind::kInstallation);
    if (grant == nullptr) return BadCredentials();
    call.grant = *grant;
  } else {
    const std::optional<Strings>& valid = parameters.valid_tokens;
    const bool exists = !token.empty() && (!valid || std::ranges::count(*valid, token) > 0);
    if (!exists || call.state.tokens.IsRevoked(token)) return BadCredentials();
    call.grant.credential = token;
  }

  const std::string& limit = Lookup(parameters.token_scopes, call.grant.credential);
  if (!limit.empty() && !Scope::Of("", limit).Contains(call.path.scope)) {
    return RestError(403, of_app ? "Resource not accessible by integration"
                                 : "Resource not accessible by personal access token");
  }
  return SpendAllowance(call);
}

Refusal AdmitIssued(std::string_view token, TokenKind kind, Call& call) {
  if (const Grant* grant = call.state.tokens.Find(token, kind)) {
    call.grant = *grant;
    return std::nullopt;
  }
  if (kind == TokenKind::kRegistration) return BadCredentials();
  return ServiceError(401, "UnauthorizedRequestException", "The access token is not valid.");
}

Refusal Authenticate(Access access, Call& call) {
  const std::string_view token = PresentedToken(call.request);
  switch (access) {
    case Access::kAnyone:
      break;
    case Access::kApp:
      return AdmitApp(token, call);
    case Access::kUser:
      return AdmitUser(token, call);
    case Access::kRegistration:
      return AdmitIssued(token, TokenKind::kRegistration, call);
    case Access::kAdmin:
      return AdmitIssued(token, TokenKind::kAdmin, call);
    case Access::kQueue:
      return AdmitIssued(token, TokenKind::kQueue, call);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Response> Admit(Access access, Call& call) {
  if (Refusal refusal = Authenticate(access, call)) return refusal;

  if (const std::optional<std::int64_t> id = call.path.scale_set_id) {
    call.pool = call.state.scale_sets.Find(call.grant.scope, *id);
    if (!call.pool) return ScaleSetNotFound(*id);
    const std::shared_ptr<Session>& session = call.pool->scale_set->session;
    if (access == Access::kQueue && (!session || session->id() != call.grant.session)) {
      return SessionNotFound(call.grant.session);
    }
  }

  Result<SharedJson> body = JsonBody(call.request);
  if (!body.ok()) return RestError(400, "Problems parsing JSON");
  call.body = *std::move(body);
  return std::nullopt;
}

}  // namespace arcsim::github
