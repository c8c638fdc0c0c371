#include "core/kube/api_status.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::kube {

Status BadRequest(std::string message) {
  return {400, std::string(kBadRequest), std::move(message)};
}

Status Unprocessable() {
  return {422, std::string(kInvalid),
          "the server rejected our request due to an error in our request", Json::object()};
}

Json ToStatusObject(const Status& failure) {
  Json object = {
      {"apiVersion", "v1"},           {"kind", "Status"},
      {"metadata", Json::object()},   {"status", "Failure"},
      {"message", failure.message()}, {"code", failure.code() == 0 ? 500 : failure.code()}};
  if (!failure.reason().empty()) object["reason"] = failure.reason();
  if (!failure.details().is_null()) object["details"] = failure.details();
  return object;
}

Status FromStatusObject(const Json& object) {
  return {static_cast<int>(Int(object, "code")), Text(object, "reason"), Text(object, "message"),
          At(object, "details")};
}

Response ToResponse(const Status& failure) {
  Json object = ToStatusObject(failure);
  const int code = static_cast<int>(Int(object, "code"));
  return {.code = code, .body = Share(std::move(object))};
}

Status FromResponse(const Response& refusal) {
  if (Text(refusal.json(), "kind") == "Status") return FromStatusObject(refusal.json());
  return {refusal.code, refusal.code == 404 ? std::string(kNotFound) : "",
          fmt::format("the server responded with the status code {}: {}", refusal.code,
                      Trim(refusal.text))};
}

}  // namespace arcsim::kube
