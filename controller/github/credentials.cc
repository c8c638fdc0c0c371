#include "controller/github/credentials.h"

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

Result<Credentials> KeepCompleteKind(Credentials credentials) {
  ARCSIM_TRY(credentials.Validate());
  if (credentials.token.empty()) return credentials;
  return Credentials{.token = std::move(credentials.token)};
}

}  // namespace

Status Credentials::Validate() const {
  if (!token.empty() && has_app()) {
    return Status::Error("both PAT and GitHub App credentials provided. should only provide one");
  }
  if (token.empty() && !has_app()) {
    return Status::Error(
        "no credentials provided: either a PAT or GitHub App credentials should be provided");
  }
  return {};
}

Result<Credentials> CredentialsFromSecret(const StringMap& decoded_data) {
  const std::string& installation = Lookup(decoded_data, "github_app_installation_id");
  ARCSIM_ASSIGN(const std::int64_t id, ParseGoInt(installation.empty() ? "0" : installation));
  return KeepCompleteKind({.token = Lookup(decoded_data, "github_token"),
                           .app_id = Lookup(decoded_data, "github_app_id"),
                           .installation_id = id,
                           .private_key = Lookup(decoded_data, "github_app_private_key")})
      .WithContext("failed to validate config");
}

Credentials CredentialsFromJson(const Json& object) {
  return {.token = Text(object, "github_token"),
          .app_id = Text(object, "github_app_id"),
          .installation_id = Int(object, "github_app_installation_id"),
          .private_key = Text(object, "github_app_private_key")};
}

Result<Credentials> CredentialsFromVault(std::string_view json_text) {
  ARCSIM_ASSIGN(const Json object, ParseJson(json_text));
  return KeepCompleteKind(CredentialsFromJson(object))
      .WithContext("failed to validate app config decoded from string");
}

Result<std::int64_t> ParseGoInt(const std::string& text) {
  if (const auto number = ParseInt(text)) return *number;
  return Status::Error(fmt::format("strconv.ParseInt: parsing {}: invalid syntax", Quote(text)));
}

}  // namespace arcsim::actions
