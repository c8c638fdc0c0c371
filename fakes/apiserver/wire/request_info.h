#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/net/http.h"
#include "fakes/apiserver/errors.h"

namespace arcsim::apiserver {

// What a request asks for, read from its method and URL alone. Authorization goes by this.
struct RequestInfo {
  bool is_resource() const { return path.empty(); }
  Subject subject() const { return {group, resource, name}; }
  // "pods", or "pods/status".
  std::string ResourcePath() const {
    return subresource.empty() ? resource : resource + "/" + subresource;
  }

  std::string verb;  // The method in lower case, if the request is not for a resource.
  std::string group;
  std::string version;
  std::string resource;
  std::string subresource;
  std::string ns;          // A Namespace counts as being in itself.
  std::string name;        // A list or watch has one if it selects by metadata.name.
  std::string path;        // Only if the request is not for a resource.
  bool malformed = false;  // No resource is served at a path of this shape.
};

RequestInfo ParseRequestInfo(const Request& request);

// Whether a boolean query parameter is there, and neither "0" nor "false".
bool QueryFlag(const Params& query, std::string_view name);
// A numeric query parameter, if it is there.
Result<std::optional<std::int64_t>> QueryInt(const Params& query, std::string_view name);

}  // namespace arcsim::apiserver
