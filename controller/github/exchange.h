#pragma once

#include <string>

#include "core/net/http.h"

namespace arcsim::actions {

// A request that was answered, with what an error about it needs to say.
struct Exchange {
  Request request;
  Response response;
};

std::string UrlOf(const Request& request);
// As Go's HTTP client reports a request that got no reply: `Post "URL": cause`.
Status AsUrlError(const Request& request, const Status& cause);
// Such as "404 Not Found".
std::string StatusLine(int code);

std::string BodyText(const Response& response);
// The reply's JSON object, or what Go's decoder would say is wrong with it.
Result<SharedJson> DecodeObject(const Response& response);

}  // namespace arcsim::actions
