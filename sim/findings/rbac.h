#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/history/state.h"

// Says what the stored roles and bindings allow, without asking the API server.
namespace arcsim::sim {

// The ServiceAccount that a user's name stands for, if any, and the reverse.
std::optional<kube::Key> ServiceAccountOf(const std::string& user);
std::string UserNameOf(const kube::Key& account);
// The account that a binding's subject of kind ServiceAccount names.
kube::Key SubjectAccountOf(const kube::Object& binding, const Json& subject);
// "ServiceAccount namespace/name" or "User name", as the object of a finding or a cause.
std::string RequesterOf(const event::ApiRequest& request);

// The roles that are bound to a request's user by name, where the request was made.
std::vector<kube::Object> RolesOf(const State& state, const event::ApiRequest& request);
// Whether a role that is bound to the user, or to a group that it is always in, allows the request.
bool RbacAllows(const State& state, const event::ApiRequest& request);

// The resource as an RBAC rule names it, such as pods/status.
std::string ResourceOf(const event::ApiRequest& request);
bool RuleAllows(const Json& rule, const event::ApiRequest& request);
bool RoleAllows(const kube::Object& role, const event::ApiRequest& request);

}  // namespace arcsim::sim
