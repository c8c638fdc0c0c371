#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include <openssl/types.h>

#include "core/base/status.h"
#include "core/base/text_index.h"
#include "core/kube/object.h"
#include "core/runtime/random.h"
#include "fakes/apiserver/auth/user.h"
#include "fakes/apiserver/storage/store.h"

namespace arcsim::apiserver {

// The issuer of ServiceAccount tokens, and the audience that the API server itself accepts.
inline const std::string kApiAudience = "https://kubernetes.default.svc";

// What a ServiceAccount token is to say.
struct TokenClaims {
  kube::Object account;
  Strings audiences;
  Duration lifetime;
  // The Pod, Secret or Node that the token is bound to, if any. Deleting it ends the token.
  SharedJson bound;
};

// Issues bearer tokens and knows whose they are. ServiceAccount tokens are signed JWTs, so one that
// is never used takes no memory.
class Authenticator {
 public:
  Authenticator(Clock& clock, Random random, Store& store);

  std::string IssueStatic(User user);
  std::string Issue(const TokenClaims& claims);

  // Null if the token is not valid for the API. As on a real server, a success is cached for ten
  // seconds.
  SharedUser Authenticate(std::string_view token);
  // Whom the token was issued to, valid or not; "" if not by this server.
  std::string ClaimedName(std::string_view token) const;
  // Checks a token without the cache, as a TokenReview does. It removes from `audiences` those that
  // the token was not issued for.
  Result<SharedUser> Review(std::string_view token, Strings& audiences) const;

 private:
  // Tokens are long, and their last characters are as good as random.
  struct TokenHash : TextHash {
    std::size_t operator()(std::string_view token) const {
      return TextHash()(token.substr(token.size() - std::min<std::size_t>(token.size(), 16)));
    }
  };
  template <class Value>
  using TokenIndex = std::unordered_map<std::string, Value, TokenHash, std::equal_to<>>;

  struct CachedAuthentication {
    SharedUser user;
    Json claims;
    Time until;
  };

  std::string Signature(std::string_view signed_part) const;
  // Null unless this server signed the token.
  Json VerifiedClaims(std::string_view token) const;
  Status CheckStillValid(const Json& claims) const;

  Clock& clock_;
  Random random_;
  Store& store_;
  // It holds the key. Setting up an HMAC costs more than signing a token does.
  std::shared_ptr<EVP_MAC_CTX> signer_;
  TokenIndex<SharedUser> static_users_;
  TokenIndex<CachedAuthentication> accepted_;
};

}  // namespace arcsim::apiserver
