#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "fakes/github/state/context.h"
#include "fakes/github/state/scope.h"

namespace arcsim::github {

enum class TokenKind { kInstallation, kRegistration, kAdmin, kQueue };

// What a token allows.
struct Grant {
  TokenKind kind = TokenKind::kAdmin;
  // The personal access token, or the id of the App, that it was got with.
  std::string credential;
  Scope scope;
  std::string session;  // Of a queue token.
  Time expires;
};

// How much of a credential's hourly allowance is left.
struct Allowance {
  std::int64_t remaining = 0;
  Time resets;
};

// The tokens that the service has handed out. Expired ones are forgotten.
class Tokens {
 public:
  explicit Tokens(Context& context) : context_(context) {}

  // Admin and queue tokens have the shape of a JWT.
  std::string Issue(Grant grant);
  // Null unless the token is of this kind, current and not revoked.
  const Grant* Find(std::string_view token, TokenKind kind) const;

  void SetRevoked(const std::string& credential, bool revoked);
  bool IsRevoked(std::string_view credential) const { return revoked_.contains(credential); }

  // Counts a REST call. `remaining` is negative if the call exceeds the rate limit.
  Allowance Spend(const std::string& credential, std::int64_t per_hour);

 private:
  std::string Mint(const Grant& grant);

  Context& context_;
  std::map<std::string, Grant, std::less<>> grants_;
  std::multimap<Time, std::string> expiries_;
  std::set<std::string, std::less<>> revoked_;
  std::map<std::string, Allowance> allowances_;
};

// Installation tokens start with this, so that an expired one is not taken for a personal one.
inline constexpr std::string_view kInstallationTokenPrefix = "ghs_arcsim";

}  // namespace arcsim::github
