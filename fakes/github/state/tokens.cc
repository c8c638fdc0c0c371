#include "fakes/github/state/tokens.h"

#include <fmt/format.h>

#include "core/base/encoding.h"

namespace arcsim::github {

std::string Tokens::Issue(Grant grant) {
  while (!expiries_.empty() && expiries_.begin()->first <= context_.clock.Now()) {
    grants_.erase(expiries_.begin()->second);
    expiries_.erase(expiries_.begin());
  }
  std::string token = Mint(grant);
  expiries_.emplace(grant.expires, token);
  grants_.emplace(token, std::move(grant));
  return token;
}

std::string Tokens::Mint(const Grant& grant) {
  const std::string unique = context_.random.Hex(32);
  if (grant.kind == TokenKind::kInstallation) return std::string(kInstallationTokenPrefix) + unique;
  if (grant.kind == TokenKind::kRegistration) return "A" + unique;
  return fmt::format("{}.{}.{}", EncodeBase64Url(R"({"alg":"RS256","typ":"JWT"})"),
                     EncodeBase64Url(fmt::format(R"({{"exp":{}}})", UnixSeconds(grant.expires))),
                     unique);
}

const Grant* Tokens::Find(std::string_view token, TokenKind kind) const {
  const auto found = grants_.find(token);
  if (found == grants_.end()) return nullptr;
  const Grant& grant = found->second;
  const bool valid = grant.kind == kind && context_.clock.Now() < grant.expires &&
                     !IsRevoked(token) && !IsRevoked(grant.credential);
  return valid ? &grant : nullptr;
}

void Tokens::SetRevoked(const std::string& credential, bool revoked) {
  if (revoked) {
    revoked_.insert(credential);
  } else {
    revoked_.erase(credential);
  }
}

Allowance Tokens::Spend(const std::string& credential, std::int64_t per_hour) {
  Allowance& allowance = allowances_[credential];
  const Time now = context_.clock.Now();
  if (allowance.resets <= now) allowance = {per_hour, now + 1h};
  --allowance.remaining;
  return allowance;
}

}  // namespace arcsim::github
