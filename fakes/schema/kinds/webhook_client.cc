#include "fakes/schema/kinds/webhook_client.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/kube/names.h"

namespace arcsim::schema {
namespace {

void CheckWebhookUrl(Field url) {
  static const RE2 parts(
      R"((?s)(?:([^:/?#]+):)?(?://(?:([^/?#]*)@)?([^/?#]*))?[^?#]*(?:\?([^#]*))?(?:#(.*))?)");
  std::string scheme, user, host, query, fragment;
  RE2::FullMatch(url.text(), parts, &scheme, &user, &host, &query, &fragment);
  const std::string form = "; desired format: https://host[/path]";
  if (Lower(scheme) != "https") {
    url.Invalid(Lower(scheme), "'https' is the only allowed URL scheme" + form);
  }
  if (host.empty()) url.Invalid(host, "host must be specified" + form);
  if (!user.empty()) url.Invalid(user, "user information is not permitted in the URL");
  if (!fragment.empty()) url.Invalid(fragment, "fragments are not permitted in the URL");
  if (!query.empty()) url.Invalid(query, "query parameters are not permitted in the URL");
}

void CheckWebhookPath(Field path) {
  std::string_view rest = path.text();
  if (rest.empty() || rest == "/") return;
  if (!rest.starts_with('/')) path.Invalid("must start with a '/'");
  rest.remove_prefix(1);
  if (rest.ends_with('/')) rest.remove_suffix(1);
  const Strings segments = rest.empty() ? Strings{""} : Split(rest, '/');
  for (std::size_t index = 0; index < segments.size(); ++index) {
    if (segments[index].empty()) {
      path.Invalid(fmt::format("segment[{}] may not be empty", index));
      continue;
    }
    for (const std::string& problem : kube::CheckDnsSubdomain(segments[index])) {
      path.Invalid(fmt::format("segment[{}]: {}", index, problem));
    }
  }
}

void CheckWebhookService(Field service) {
  // The server has these two the wrong way round.
  service["name"].With(service["namespace"]).Require();
  service["namespace"].With(service["name"]).Require();
  if (const Field port = service["port"]; port.integer() < 1 || port.integer() > 65535) {
    port.Invalid("port is not valid: must be between 1 and 65535, inclusive");
  }
  CheckWebhookPath(service["path"]);
}

}  // namespace

void CheckWebhookClient(Field client) {
  const Field url = client["url"];
  const Field service = client["service"];
  if (url.present() == service.present()) {
    client.Required("exactly one of url or service is required");
  } else if (url.present()) {
    CheckWebhookUrl(url);
  } else {
    CheckWebhookService(service);
  }
}

void CheckReviewVersions(Field versions) {
  NameSet seen;
  for (const Field version : versions.items()) {
    if (seen.insert(version.text()).second) {
      version.Check(kube::CheckDns1035Label);
    } else {
      version.Invalid("duplicate version");
    }
  }
  if (!seen.contains("v1") && !seen.contains("v1beta1")) {
    versions.Invalid("must include at least one of v1, v1beta1");
  }
}

}  // namespace arcsim::schema
