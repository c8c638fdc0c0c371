#include "fakes/github/api/call.h"

#include <fmt/format.h>

namespace arcsim::github {

Response JsonReply(Json body, int code) { return {.code = code, .body = Share(std::move(body))}; }

Response EmptyReply(int code) { return {.code = code}; }

Response ListReply(Json::array_t items) {
  Json list;
  list["count"] = items.size();
  list["value"] = std::move(items);
  return JsonReply(std::move(list));
}

Response RestError(int code, std::string_view message) {
  return JsonReply({{"message", message},
                    {"documentation_url", "https://docs.github.com/rest"},
                    {"status", std::to_string(code)}},
                   code);
}

Response ServiceError(int code, std::string_view exception, std::string_view message) {
  const std::string_view assembly = exception.starts_with("TaskAgent")
                                        ? "GitHub.DistributedTask.WebApi"
                                        : "GitHub.Actions.Runtime.WebApi";
  return JsonReply({{"typeName", fmt::format("{0}.{1}, {0}", assembly, exception)},
                    {"typeKey", exception},
                    {"message", message}},
                   code);
}

Response ScaleSetNotFound(std::int64_t id) {
  return ServiceError(404, "RunnerScaleSetNotFoundException",
                      fmt::format("No runner scale set found with identifier {}.", id));
}

Response SessionNotFound(std::string_view id) {
  return ServiceError(404, "RunnerScaleSetSessionExpiredException",
                      fmt::format("The session identifier {} is not valid.", id));
}

}  // namespace arcsim::github
