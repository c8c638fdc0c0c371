#include "controller/scaleset/access/proxy_config.h"

#include <fmt/format.h>

#include "controller/scaleset/objects/secrets.h"
#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::scaleset {
namespace {

std::string EscapeUserInfo(std::string_view text) {
  constexpr std::string_view kAllowed = "$&+,;=";
  std::string escaped;
  for (const char& letter : text) {
    const std::string_view part(&letter, 1);
    escaped += Contains(kAllowed, part) ? std::string(part) : EscapeUrlPart(part);
  }
  return escaped;
}

std::string WithLogin(std::string url, const StringMap& login) {
  const std::size_t slashes = url.find("://");
  // Go reads "host:port" as a scheme and an opaque part, and writes it back with no user.
  if (slashes == std::string::npos) return url;
  const std::size_t start = slashes + 3;
  const std::size_t at = url.rfind('@', url.find_first_of("/?#", start));
  const std::size_t present = at == std::string::npos ? 0 : at + 1 - start;
  return url.replace(start, present,
                     fmt::format("{}:{}@", EscapeUserInfo(Lookup(login, "username")),
                                 EscapeUserInfo(Lookup(login, "password"))));
}

Task<Result<std::string>> ResolveProxyServer(const Json& proxy, std::string scheme,
                                             const ProxyLoginReader& read_login) {
  const std::string& url = Text(proxy, scheme, "url");
  if (Contains(url, "://") && !ParseUrl(url)) {
    co_return Status::Error(fmt::format("failed to parse proxy {0} url {1}: parse {1}: invalid URL",
                                        scheme, Quote(url)));
  }
  const std::string& login_name = Text(proxy, scheme, "credentialSecretRef");
  if (login_name.empty()) co_return url;
  ARCSIM_CO_ASSIGN(const StringMap login, co_await read_login(login_name, scheme));
  co_return WithLogin(url, login);
}

Task<Result<StringMap>> ReadLoginSecret(kube::Client& client, kube::Key key, std::string scheme,
                                        std::string noun) {
  const Result<kube::Object> secret = co_await client.Get(kube::kSecrets, key);
  if (secret.ok()) co_return DecodeSecretData(*secret);
  Status failure = secret.status();
  if (!noun.empty())
    failure = failure.WithContext(fmt::format("failed to get {} {}", noun, key.name));
  co_return failure.WithContext(
      fmt::format("failed to get secret {} for {} proxy", key.name, scheme));
}

}  // namespace

Task<Result<actions::ProxySettings>> ResolveProxy(const Json& proxy, ProxyLoginReader read_login) {
  actions::ProxySettings settings{.no_proxy = Join(ToStrings(At(proxy, "noProxy")), ",")};
  ARCSIM_CO_ASSIGN(settings.http, co_await ResolveProxyServer(proxy, "http", read_login));
  ARCSIM_CO_ASSIGN(settings.https, co_await ResolveProxyServer(proxy, "https", read_login));
  co_return settings;
}

ProxyLoginReader LoginsFromSecrets(kube::Client& client, std::string ns, std::string noun) {
  return
      [&client, ns = std::move(ns), noun = std::move(noun)](std::string name, std::string scheme) {
        return ReadLoginSecret(client, {ns, std::move(name)}, std::move(scheme), noun);
      };
}

}  // namespace arcsim::scaleset
