#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/net/http.h"
#include "fakes/github/state/state.h"

namespace arcsim::github {

// What a request's path says.
struct PathValues {
  Scope scope;
  std::optional<std::int64_t> scale_set_id;
  std::int64_t id = 0;
  std::string name;
};

// A request that has been routed and authenticated.
struct Call {
  State& state;
  const Request& request;
  PathValues path;
  Grant grant;
  SharedJson body;
  // The scale set that the path names, if it names one.
  std::shared_ptr<Pool> pool;

  const Parameters& parameters() const { return state.context.parameters; }
  Time now() const { return state.context.clock.Now(); }
};

Response JsonReply(Json body, int code = 200);
Response EmptyReply(int code = 204);
// The service's {"count", "value"}.
Response ListReply(Json::array_t items);

// A refusal by the REST API, and one by the scale-set service. `exception` is a .NET type's name.
Response RestError(int code, std::string_view message);
Response ServiceError(int code, std::string_view exception, std::string_view message);

Response ScaleSetNotFound(std::int64_t id);
Response SessionNotFound(std::string_view id);

}  // namespace arcsim::github
