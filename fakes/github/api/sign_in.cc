#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/github/api/handlers.h"

namespace arcsim::github {
namespace {

Response IssueForAnHour(Call& call, TokenKind kind) {
  const Time expires = call.now() + 1h;
  const std::string token = call.state.tokens.Issue({.kind = kind,
                                                     .credential = call.grant.credential,
                                                     .scope = call.path.scope,
                                                     .expires = expires});
  return JsonReply({{"token", token}, {"expires_at", FormatTime(expires)}}, 201);
}

}  // namespace

Response CreateAppToken(Call& call) { return IssueForAnHour(call, TokenKind::kInstallation); }

Response CreateRegistrationToken(Call& call) {
  return IssueForAnHour(call, TokenKind::kRegistration);
}

Response CreateAdminToken(Call& call) {
  if (Text(*call.body, "url").empty()) return RestError(422, "Invalid request: url is missing");
  Grant grant = call.grant;
  grant.kind = TokenKind::kAdmin;
  grant.expires = call.now() + call.parameters().admin_token_lifetime;
  return JsonReply({{"url", call.request.origin},
                    {"token_schema", "OAuthAccessToken"},
                    {"token", call.state.tokens.Issue(std::move(grant))}});
}

// Every host name leads here, so this service stands in for Azure Key Vault too.
Response GetVaultSecret(Call& call) {
  const std::optional<StringMap>& secrets = call.parameters().vault_secrets;
  const std::string& name = call.path.name;
  if (!secrets) return JsonReply({{"value", R"({"github_token":"token-from-vault"})"}});
  if (secrets->contains(name)) return JsonReply({{"value", Lookup(*secrets, name)}});
  Json body;
  body["error"]["code"] = "SecretNotFound";
  body["error"]["message"] =
      fmt::format("A secret with (name/id) {} was not found in this key vault.", name);
  return JsonReply(std::move(body), 404);
}

}  // namespace arcsim::github
