#include "controller/github/exchange.h"

#include <fmt/format.h>

#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::actions {

std::string UrlOf(const Request& request) {
  return request.origin + FormatTarget(request.path, request.query);
}

Status AsUrlError(const Request& request, const Status& cause) {
  return cause.WithContext(fmt::format("{}{} {}", request.method.substr(0, 1),
                                       Lower(request.method.substr(1)), Quote(UrlOf(request))));
}

std::string StatusLine(int code) {
  static constexpr std::pair<int, std::string_view> kPhrases[] = {
      {200, "OK"},
      {201, "Created"},
      {202, "Accepted"},
      {204, "No Content"},
      {400, "Bad Request"},
      {401, "Unauthorized"},
      {403, "Forbidden"},
      {404, "Not Found"},
      {407, "Proxy Authentication Required"},
      {408, "Request Timeout"},
      {409, "Conflict"},
      {410, "Gone"},
      {422, "Unprocessable Entity"},
      {429, "Too Many Requests"},
      {500, "Internal Server Error"},
      {501, "Not Implemented"},
      {502, "Bad Gateway"},
      {503, "Service Unavailable"},
      {504, "Gateway Timeout"},
  };
  for (const auto& [known, phrase] : kPhrases) {
    if (known == code) return fmt::format("{} {}", code, phrase);
  }
  return std::to_string(code);
}

std::string BodyText(const Response& response) {
  return response.body ? Dump(*response.body) : response.text;
}

Result<SharedJson> DecodeObject(const Response& response) {
  SharedJson body = response.body;
  if (!body) {
    if (response.text.empty()) return Status::Error("EOF");
    ARCSIM_ASSIGN(Json parsed, ParseJson(response.text));
    body = Share(std::move(parsed));
  }
  if (body->is_object()) return body;
  return Status::Error(fmt::format("json: cannot unmarshal {} into Go value", body->type_name()));
}

}  // namespace arcsim::actions
