#pragma once

#include <string>
#include <string_view>

namespace arcsim::github {

// An enterprise, organization or repository on one host. Names are in lower case, as GitHub ignores
// their case.
struct Scope {
  std::string host;
  std::string enterprise;
  std::string owner;
  std::string repository;

  // `path` is as in a config URL: "ORG", "OWNER/REPO" or "enterprises/NAME".
  static Scope Of(std::string_view host, std::string_view path);

  // Whether its runners may run a job of "owner/name". Every organization is taken to belong to
  // every enterprise, and a job of no repository can run anywhere.
  bool Runs(std::string_view job_repository) const;
  // Whether a credential limited to this scope reaches `other`, on whatever host.
  bool Contains(const Scope& other) const;

  auto operator<=>(const Scope&) const = default;
};

}  // namespace arcsim::github
