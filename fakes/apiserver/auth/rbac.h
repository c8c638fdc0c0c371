#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text_index.h"
#include "fakes/apiserver/auth/user.h"
#include "fakes/apiserver/storage/store.h"
#include "fakes/apiserver/wire/request_info.h"

namespace arcsim::apiserver {

// Decides requests by the stored roles and bindings. A decision looks only at the bindings that
// name the user.
class Rbac {
 public:
  struct Permissions {
    std::vector<Json> rules;
    Strings errors;  // Of bindings whose role is missing.
  };

  explicit Rbac(Store& store);

  bool Allows(const User& user, const RequestInfo& request) const;
  // Success, or the 403.
  Status Authorize(const User& user, const RequestInfo& request) const;
  // Which binding allows the request, or else which roles were missing; perhaps nothing.
  std::string Explain(const User& user, const RequestInfo& request) const;

  // What the user may do in a namespace, or cluster-wide if `ns` is empty.
  Permissions PermissionsOf(const User& user, std::string_view ns) const;
  // The role that a binding refers to, or null.
  SharedJson RoleOf(const Json& binding) const;

 private:
  // One subject of one binding.
  struct Grant {
    SharedJson binding;
    const Json* subject;
  };
  // What one user or group is granted in one namespace.
  struct Grants {
    std::map<std::string, Grant> by_binding;
    // The rules of those roles, by the resource that they name. They are gathered on first use, and
    // again if `roles_version` is no longer the current one.
    mutable TextIndex<std::vector<Json>> rules;
    mutable std::optional<std::int64_t> roles_version;
  };
  // By namespace, and then by user or group name.
  using Index = TextIndex<TextIndex<Grants>>;
  // `role` is null if it is missing. Returns whether to stop.
  using GrantVisitor = std::function<bool(const Grant& grant, const Json* role)>;

  void Reindex(const Change* change);
  void NoteRoleChange(const Change* change);
  static const Grants* FindGrants(const Index& index, std::string_view ns,
                                  std::string_view subject);
  bool GrantsAllow(const Grants* grants, const RequestInfo& request) const;
  void GatherRules(const Grants& grants) const;
  // Returns whether it was stopped.
  bool Visit(const User& user, std::string_view ns, const GrantVisitor& visit) const;
  bool VisitGrants(const Index& index, std::string_view ns, std::string_view subject,
                   const GrantVisitor& visit) const;

  Table& roles_;
  Table& cluster_roles_;
  Index by_user_;
  Index by_group_;
  // By the StorageKey of a role: how many bindings refer to it.
  TextIndex<int> role_uses_;
  // It rises when a role that some binding refers to changes.
  std::int64_t roles_version_ = 0;
  std::vector<Table::Subscription> subscriptions_;
};

// Whether one PolicyRule allows the request.
bool RuleAllows(const Json& rule, const RequestInfo& request);

}  // namespace arcsim::apiserver
