#include "controller/github/config_url.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::actions {
namespace {

bool IsHostedByGitHub(std::string_view host) {
  return EqualIgnoringCase(host, "github.com") || EqualIgnoringCase(host, "www.github.com") ||
         EqualIgnoringCase(host, "github.localhost") || host.ends_with(".ghe.com");
}

void LocateApi(const Url& url, bool force_server, ConfigUrl& config) {
  if (force_server || !IsHostedByGitHub(url.host)) {
    config.api_origin = url.scheme.empty() ? "" : url.origin();
    config.api_prefix = "/api/v3";
    return;
  }
  const bool www = EqualIgnoringCase(url.host, "www.github.com");
  config.api_origin = fmt::format("{}://api.{}", url.scheme, www ? "github.com" : url.host);
}

}  // namespace

std::string ConfigUrl::RestPath() const {
  if (scope == Scope::kEnterprise) return "/enterprises/" + enterprise;
  if (scope == Scope::kOrganization) return "/orgs/" + organization;
  return fmt::format("/repos/{}/{}", organization, repository);
}

Result<ConfigUrl> ParseConfigUrl(std::string_view text, bool force_server) {
  ConfigUrl config{.text = std::string(Trim(text, "/"))};
  // Go takes text with no scheme for a path, so that mistake only shows in the first request.
  const std::optional<Url> url =
      ParseUrl(Contains(config.text, "://") ? config.text : "/" + config.text);
  if (!url) {
    return Status::Error(fmt::format("failed to parse URL: parse {}: invalid URL", Quote(text)));
  }
  const Strings parts = Split(Trim(url->path, "/"), '/');
  if (parts.empty() || parts.size() > 2) {
    return Status::Error(Quote(config.text) +
                         ": invalid config URL, should point to an enterprise, org, or repository");
  }
  if (parts.size() == 1) {
    config.organization = parts[0];
  } else if (EqualIgnoringCase(parts[0], "enterprises")) {
    config.scope = Scope::kEnterprise;
    config.enterprise = parts[1];
  } else {
    config.scope = Scope::kRepository;
    config.organization = parts[0];
    config.repository = parts[1];
  }
  LocateApi(*url, force_server, config);
  return config;
}

}  // namespace arcsim::actions
