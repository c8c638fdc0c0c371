#include "fakes/apiserver/auth/authenticator.h"

#include <array>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "fakes/apiserver/errors.h"

namespace arcsim::apiserver {
namespace {

// {"alg":"HS256"}
constexpr std::string_view kJwtHeader = "eyJhbGciOiJIUzI1NiJ9";
constexpr Duration kAcceptanceLifetime = 10s;
// Allowed for clock skew, after a token expires and after the deletionTimestamp of an object that
// it is bound to.
constexpr Duration kTokenLeeway = 1min;

std::shared_ptr<EVP_MAC_CTX> NewSigner(const std::string& key) {
  const std::unique_ptr<EVP_MAC, decltype(&EVP_MAC_free)> hmac(
      EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  ARCSIM_CHECK(hmac != nullptr);
  std::shared_ptr<EVP_MAC_CTX> signer(EVP_MAC_CTX_new(hmac.get()), EVP_MAC_CTX_free);
  std::string digest = "SHA256";
  const std::array parameters = {OSSL_PARAM_construct_utf8_string("digest", digest.data(), 0),
                                 OSSL_PARAM_construct_end()};
  ARCSIM_CHECK(EVP_MAC_init(signer.get(), reinterpret_cast<const unsigned char*>(key.data()),
                            key.size(), parameters.data()) == 1);
  return signer;
}

Json NameAndUid(const kube::Object& object) {
  return {{"name", object.name()}, {"uid", object.uid()}};
}

SharedUser UserOfClaims(const Json& claims) {
  const Json& own = At(claims, "kubernetes.io");
  User user = ServiceAccountUser(Text(own, "namespace"), Text(own, "serviceaccount", "name"));
  user.uid = Text(own, "serviceaccount", "uid");
  const std::string prefix = "authentication.kubernetes.io/";
  user.extra[prefix + "credential-id"].push_back("JTI=" + Text(claims, "jti"));
  for (const char* object : {"pod", "node"}) {
    for (const char* field : {"name", "uid"}) {
      if (!Has(own, object, field)) continue;
      user.extra[fmt::format("{}{}-{}", prefix, object, field)].push_back(At(own, object, field));
    }
  }
  return std::make_shared<const User>(std::move(user));
}

}  // namespace

Authenticator::Authenticator(Clock& clock, Random random, Store& store)
    : clock_(clock), random_(random), store_(store), signer_(NewSigner(random_.Hex(64))) {}

std::string Authenticator::IssueStatic(User user) {
  if (!user.IsIn(kAuthenticatedGroup) && !user.IsIn(kUnauthenticatedGroup))
    user.groups.emplace_back(kAuthenticatedGroup);
  std::string token = random_.Hex(32);
  static_users_[token] = std::make_shared<const User>(std::move(user));
  return token;
}

std::string Authenticator::Issue(const TokenClaims& claims) {
  Json payload;
  Json& own = payload["kubernetes.io"];
  own["namespace"] = claims.account.ns();
  own["serviceaccount"] = NameAndUid(claims.account);
  if (claims.bound) {
    const kube::Object bound(claims.bound);
    own[Lower(bound.kind())] = NameAndUid(bound);
    if (Has(bound.spec(), "nodeName")) own["node"]["name"] = At(bound.spec(), "nodeName");
  }
  payload["iss"] = kApiAudience;
  payload["sub"] = ServiceAccountUserName(claims.account.ns(), claims.account.name());
  payload["aud"] = claims.audiences;
  payload["iat"] = UnixSeconds(clock_.Now());
  payload["exp"] = UnixSeconds(clock_.Now() + claims.lifetime);
  payload["jti"] = random_.Uuid();
  const std::string signed_part = fmt::format("{}.{}", kJwtHeader, EncodeBase64Url(Dump(payload)));
  return signed_part + "." + Signature(signed_part);
}

SharedUser Authenticator::Authenticate(std::string_view token) {
  if (const auto found = static_users_.find(token); found != static_users_.end()) {
    return found->second;
  }
  auto known = accepted_.find(token);
  if (known == accepted_.end()) {
    Json claims = VerifiedClaims(token);
    if (!ContainsText(At(claims, "aud"), kApiAudience)) return nullptr;
    SharedUser user = UserOfClaims(claims);
    known = accepted_.emplace(token, CachedAuthentication{std::move(user), std::move(claims), {}})
                .first;
  }
  CachedAuthentication& acceptance = known->second;
  if (clock_.Now() < acceptance.until) return acceptance.user;
  if (!CheckStillValid(acceptance.claims).ok()) {
    accepted_.erase(known);
    return nullptr;
  }
  acceptance.until = clock_.Now() + kAcceptanceLifetime;
  return acceptance.user;
}

std::string Authenticator::ClaimedName(std::string_view token) const {
  if (const auto found = static_users_.find(token); found != static_users_.end()) {
    return found->second->name;
  }
  const auto known = accepted_.find(token);
  return known != accepted_.end() ? known->second.user->name : Text(VerifiedClaims(token), "sub");
}

Result<SharedUser> Authenticator::Review(std::string_view token, Strings& audiences) const {
  const Strings wanted = audiences;
  const auto found = static_users_.find(token);
  const bool is_static = found != static_users_.end();
  const Json claims = is_static ? Json{{"aud", Strings{kApiAudience}}} : VerifiedClaims(token);
  if (claims.is_null()) return Status::Error("invalid bearer token");

  const auto refuse = [](std::string_view why) {
    return Status::Error(fmt::format("[invalid bearer token, {}]", why));
  };
  const Json& offered = At(claims, "aud");
  std::erase_if(audiences, [&](const std::string& name) { return !ContainsText(offered, name); });
  if (audiences.empty()) {
    return refuse(fmt::format("token audiences {} is invalid for the target audiences {}",
                              QuotedList(ToStrings(offered)), QuotedList(wanted)));
  }
  if (is_static) return found->second;
  if (const Status valid = CheckStillValid(claims); !valid.ok()) return refuse(valid.message());
  return UserOfClaims(claims);
}

std::string Authenticator::Signature(std::string_view signed_part) const {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  std::size_t size = 0;
  // With no key, this starts afresh with the one that it has.
  ARCSIM_CHECK(EVP_MAC_init(signer_.get(), nullptr, 0, nullptr) == 1 &&
               EVP_MAC_update(signer_.get(),
                              reinterpret_cast<const unsigned char*>(signed_part.data()),
                              signed_part.size()) == 1 &&
               EVP_MAC_final(signer_.get(), digest.data(), &size, digest.size()) == 1);
  return EncodeBase64Url({reinterpret_cast<const char*>(digest.data()), size});
}

Json Authenticator::VerifiedClaims(std::string_view token) const {
  const Strings parts = Split(token, '.');
  if (parts.size() != 3) return nullptr;
  const std::string expected = Signature(token.substr(0, token.rfind('.')));
  if (parts[2].size() != expected.size() ||
      CRYPTO_memcmp(parts[2].data(), expected.data(), expected.size()) != 0) {
    return nullptr;
  }
  Result<Json> claims = ParseJson(DecodeBase64Url(parts[1]).value_or(""));
  return claims.ok() ? *std::move(claims) : nullptr;
}

Status Authenticator::CheckStillValid(const Json& claims) const {
  const Time cutoff = clock_.Now() - kTokenLeeway;
  if (Int(claims, "exp") < UnixSeconds(cutoff)) {
    return Status::Error("service account token has expired");
  }
  const Json& own = At(claims, "kubernetes.io");
  for (const kube::Resource* resource :
       {&kube::kServiceAccounts, &kube::kSecrets, &kube::kPods, &kube::kNodes}) {
    const Json& reference = At(own, Lower(resource->kind));
    if (!Has(reference, "uid")) continue;
    const SharedJson object = store_.TableOf(*resource).Find(
        resource->namespaced ? Text(own, "namespace") : "", Text(reference, "name"));
    if (!object || Text(*object, "metadata", "uid") != Text(reference, "uid") ||
        ParseTime(Text(*object, "metadata", "deletionTimestamp")).value_or(cutoff) < cutoff) {
      return Status::Error("service account token has been invalidated");
    }
  }
  return {};
}

}  // namespace arcsim::apiserver
