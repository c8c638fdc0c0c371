#include "fakes/github/runner/network_settings.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::github {
namespace {

// Unlike Go, the runner prefers the name in lower case.
const std::string& ProxyVariable(const StringMap& env, std::string_view upper_case) {
  const std::string& value = Lookup(env, Lower(upper_case));
  return value.empty() ? Lookup(env, upper_case) : value;
}

// An entry is a host with its subdomains, or with a leading dot only the subdomains. The runner
// knows no addresses, ranges or `*.` there.
bool BypassesProxy(const Url& url, const std::string& entry) {
  const Strings parts = Split(Lower(Trim(entry)), ':');
  if (parts.empty()) return false;
  if (parts[0] == "*") return true;
  if (parts.size() > 1 && ParseInt(parts[1]) != url.port()) return false;
  const std::string host = Lower(url.hostname());
  return host == parts[0] || host.ends_with(parts[0].starts_with('.') ? parts[0] : "." + parts[0]);
}

std::string RunnerProxy(const StringMap& env, std::string_view origin) {
  const std::string proxy(
      Trim(ProxyVariable(env, origin.starts_with("https:") ? "HTTPS_PROXY" : "HTTP_PROXY")));
  const std::optional<Url> url = proxy.empty() ? std::nullopt : ParseUrl(origin);
  if (!url || std::ranges::any_of(Split(ProxyVariable(env, "NO_PROXY"), ','),
                                  std::bind_front(BypassesProxy, *url))) {
    return "";
  }
  return Contains(proxy, "://") ? proxy : "http://" + proxy;
}

// NODE_EXTRA_CA_CERTS is for the actions that a job runs, and the runner itself ignores it.
bool IsTrustedFile(const StringMap& env, const std::string& path) {
  const std::string& folder = Lookup(env, "SSL_CERT_DIR");
  return path.starts_with("/etc/ssl/certs/") || path == Lookup(env, "SSL_CERT_FILE") ||
         (!folder.empty() && path.starts_with(folder)) ||
         (!Lookup(env, "RUNNER_UPDATE_CA_CERTS").empty() && path.ends_with(".crt") &&
          path.starts_with("/usr/local/share/ca-certificates/"));
}

}  // namespace

Dialing RunnerDialing(const Process& process, std::string_view origin) {
  Dialing dialing{.proxy = RunnerProxy(process.env, origin)};
  for (const auto& [path, content] : process.files) {
    if (IsTrustedFile(process.env, path)) dialing.root_cas += content + "\n";
  }
  return dialing;
}

std::string RunnerConnectionError(const Status& failure) {
  const std::string& message = failure.message();
  if (Contains(message, "x509")) {
    return "The SSL connection could not be established, see inner exception.";
  }
  if (Contains(message, "i/o timeout")) return "The HTTP request timed out after 00:01:40.";
  return message;
}

}  // namespace arcsim::github
