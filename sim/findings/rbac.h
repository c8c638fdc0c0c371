#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/history/state.h"

// Reads the stored roles and bindings, apart from the API server, to say what they allow.
namespace arcsim::sim {

std::optional<kube::Key> ServiceAccountOf(const std::string& user);

// The roles that are bound to a request's user by name, where the request was made.
std::vector<kube::Object> RolesOf(const State& state, const event::ApiRequest& request);

// As a rule names it, such as pods/status.
std::string ResourceOf(const event::ApiRequest& request);
bool RuleAllows(const Json& rule, const event::ApiRequest& request);

}  // namespace arcsim::sim
