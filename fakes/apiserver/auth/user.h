#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/json.h"

namespace arcsim::apiserver {

inline constexpr std::string_view kUnauthenticatedGroup = "system:unauthenticated";
inline constexpr std::string_view kAuthenticatedGroup = "system:authenticated";
inline constexpr std::string_view kServiceAccountPrefix = "system:serviceaccount:";

struct User {
  bool IsIn(std::string_view group) const {
    return std::ranges::find(groups, group) != groups.end();
  }
  // Such a user may do anything, whatever RBAC says.
  bool IsMaster() const { return IsIn("system:masters"); }
  // As the API's UserInfo.
  Json ToJson() const;

  std::string name;
  Strings groups;
  std::string uid;
  Json extra;  // Lists of strings by key, or null.
};

using SharedUser = std::shared_ptr<const User>;

std::string ServiceAccountUserName(std::string_view ns, std::string_view name);
User ServiceAccountUser(std::string_view ns, std::string_view name);

}  // namespace arcsim::apiserver
