#include "fakes/apiserver/auth/user.h"

#include <fmt/format.h>

namespace arcsim::apiserver {

Json User::ToJson() const {
  Json info = {{"username", name}, {"groups", groups}};
  if (!uid.empty()) info["uid"] = uid;
  if (!extra.is_null()) info["extra"] = extra;
  return info;
}

std::string ServiceAccountUserName(std::string_view ns, std::string_view name) {
  return fmt::format("{}{}:{}", kServiceAccountPrefix, ns, name);
}

User ServiceAccountUser(std::string_view ns, std::string_view name) {
  return {.name = ServiceAccountUserName(ns, name),
          .groups = {"system:serviceaccounts", fmt::format("system:serviceaccounts:{}", ns),
                     std::string(kAuthenticatedGroup)}};
}

}  // namespace arcsim::apiserver
