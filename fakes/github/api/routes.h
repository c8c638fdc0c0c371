#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "fakes/github/api/call.h"

namespace arcsim::github {

// The credential that a route requires.
enum class Access {
  kAnyone,
  kApp,           // An App's JWT.
  kUser,          // A personal access token or an installation token.
  kRegistration,  // A registration token.
  kAdmin,
  kQueue,
};

struct Route {
  std::string_view method;
  // Its segments may be {scope}, {set} for a scale set's id, {id} or {name}.
  std::string_view pattern;
  // The name among a scenario's `calls`. Empty for what is not a call of ARC's to GitHub.
  std::string_view operation;
  Access access;
  std::variant<Response (*)(Call&), Task<Response> (*)(Call&)> handler;
};

struct Routed {
  const Route* route;
  PathValues values;
};

// The path may start with /api/v3, and empty segments do not count.
std::optional<Routed> FindRoute(const Request& request);

}  // namespace arcsim::github
