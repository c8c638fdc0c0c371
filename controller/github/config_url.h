#pragma once

#include <string>
#include <string_view>

#include "core/base/status.h"

namespace arcsim::actions {

enum class Scope { kEnterprise, kOrganization, kRepository };

// What a `githubConfigUrl` points to.
struct ConfigUrl {
  std::string text;  // Without outer slashes.
  Scope scope = Scope::kOrganization;
  std::string enterprise;
  std::string organization;  // Of a repository, its owner.
  std::string repository;
  // The REST API's origin, and "/api/v3" or nothing.
  std::string api_origin;
  std::string api_prefix;

  // "/enterprises/E", "/orgs/O" or "/repos/O/R".
  std::string RestPath() const;
};

// `force_server` treats even github.com as an Enterprise Server, as GITHUB_ACTIONS_FORCE_GHES does.
Result<ConfigUrl> ParseConfigUrl(std::string_view text, bool force_server = false);

}  // namespace arcsim::actions
