#include "fakes/github/state/scope.h"

#include "core/base/text.h"

namespace arcsim::github {

Scope Scope::Of(std::string_view host, std::string_view path) {
  Strings parts = Split(Lower(Trim(path, "/")), '/');
  parts.resize(2);
  if (parts[0] == "enterprises" && !parts[1].empty()) {
    return {.host = Lower(host), .enterprise = parts[1]};
  }
  return {.host = Lower(host), .owner = parts[0], .repository = parts[1]};
}

bool Scope::Runs(std::string_view job_repository) const {
  if (job_repository.empty() || !enterprise.empty()) return true;
  const std::size_t slash = job_repository.find('/');
  return owner == job_repository.substr(0, slash) &&
         (repository.empty() || repository == job_repository.substr(slash + 1));
}

bool Scope::Contains(const Scope& other) const {
  if (!other.enterprise.empty()) return enterprise == other.enterprise;
  return Runs(other.owner + "/" + other.repository);
}

}  // namespace arcsim::github
