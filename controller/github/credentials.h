#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"

namespace arcsim::actions {

// A personal access token, or a GitHub App's three values.
struct Credentials {
  std::string token;
  std::string app_id;  // Or its client id.
  std::int64_t installation_id = 0;
  std::string private_key;

  bool has_app() const { return !app_id.empty() && installation_id > 0 && !private_key.empty(); }
  // Fails unless exactly one kind is complete.
  Status Validate() const;
  auto operator<=>(const Credentials&) const = default;
};

// Both validate, and keep only the kind that is complete. The keys are `github_token`,
// `github_app_id`, `github_app_installation_id` and `github_app_private_key`.
Result<Credentials> CredentialsFromSecret(const StringMap& decoded_data);
Result<Credentials> CredentialsFromVault(std::string_view json_text);
// Reads the same keys, and does not validate.
Credentials CredentialsFromJson(const Json& object);

// Reads a number from a Secret or a flag, and fails as Go's strconv.ParseInt does.
Result<std::int64_t> ParseGoInt(const std::string& text);

}  // namespace arcsim::actions
