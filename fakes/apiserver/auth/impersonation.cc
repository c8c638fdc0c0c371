#include "fakes/apiserver/auth/impersonation.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/kube/names.h"
#include "core/net/url.h"

namespace arcsim::apiserver {
namespace {

constexpr std::string_view kExtraHeaderPrefix = "impersonate-extra-";

// The permission that it takes to act as the user of this name.
RequestInfo NamePermission(const std::string& name) {
  const Strings parts = Split(name, ':');
  if (name.starts_with(kServiceAccountPrefix) && parts.size() == 4 &&
      kube::CheckDnsLabel(parts[2]).empty() && kube::CheckDnsSubdomain(parts[3]).empty()) {
    return {.resource = "serviceaccounts", .ns = parts[2], .name = parts[3]};
  }
  return {.resource = "users", .name = name};
}

}  // namespace

Result<SharedUser> ActingUser(const Rbac& rbac, SharedUser caller, const Params& headers) {
  const auto impersonates = [](const Params::Entry& header) {
    return header.first.starts_with("impersonate-");
  };
  if (std::ranges::none_of(headers, impersonates)) return caller;

  User user{.name = headers.Get("impersonate-user")};
  std::vector<RequestInfo> needed;
  if (!user.name.empty()) needed.push_back(NamePermission(user.name));
  for (const auto& [header, value] : headers) {
    if (header == "impersonate-group") {
      user.groups.push_back(value);
      needed.push_back({.resource = "groups", .name = value});
    } else if (header == "impersonate-uid") {
      user.uid = value;
      needed.push_back({.group = "authentication.k8s.io", .resource = "uids", .name = value});
    } else if (header.starts_with(kExtraHeaderPrefix)) {
      const std::optional<Url> unescaped = ParseUrl("/" + header.substr(kExtraHeaderPrefix.size()));
      const std::string key = unescaped ? unescaped->path.substr(1) : header;
      user.extra[key].push_back(value);
      needed.push_back({.group = "authentication.k8s.io",
                        .resource = "userextras",
                        .subresource = key,
                        .name = value});
    }
  }
  if (needed.empty()) return caller;
  if (user.name.empty()) {
    return InternalFailure("requested groups, extras or a UID without impersonating a user");
  }
  for (RequestInfo& permission : needed) {
    permission.verb = "impersonate";
    ARCSIM_TRY(rbac.Authorize(*caller, permission));
  }

  const RequestInfo& target = needed.front();
  if (target.resource == "serviceaccounts" && user.groups.empty()) {
    user.groups = ServiceAccountUser(target.ns, target.name).groups;
  }
  const std::string_view implied =
      user.name == "system:anonymous" ? kUnauthenticatedGroup : kAuthenticatedGroup;
  if (!user.IsIn(implied) && !user.IsIn(kUnauthenticatedGroup)) user.groups.emplace_back(implied);
  return std::make_shared<const User>(std::move(user));
}

}  // namespace arcsim::apiserver
