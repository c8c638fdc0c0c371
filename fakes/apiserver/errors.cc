#include "fakes/apiserver/errors.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::apiserver {
namespace {

// `pods "a"`.
std::string ResourceAndName(const Subject& subject) {
  return fmt::format("{} {}", Qualified(subject.resource, subject.group), Quote(subject.name));
}

}  // namespace

std::string Qualified(std::string_view resource, std::string_view group) {
  std::string name(resource);
  if (!group.empty()) name.append(".").append(group);
  return name;
}

Json DetailsOf(const Subject& subject) {
  Json details = Json::object();
  if (!subject.group.empty()) details["group"] = subject.group;
  if (!subject.resource.empty()) details["kind"] = subject.resource;
  if (!subject.name.empty()) details["name"] = subject.name;
  return details;
}

Status Unauthorized() { return {401, "Unauthorized", "Unauthorized"}; }

Status Forbidden(const Subject& subject, std::string_view why) {
  std::string what = subject.name.empty() ? Qualified(subject.resource, subject.group)  //
                                          : ResourceAndName(subject);
  if (!what.empty()) what += " is ";
  return {403, "Forbidden", fmt::format("{}forbidden: {}", what, why), DetailsOf(subject)};
}

Status NotFound(const Subject& subject) {
  return {404, "NotFound", ResourceAndName(subject) + " not found", DetailsOf(subject)};
}

Status NoSuchPath() {
  return {404, "NotFound", "the server could not find the requested resource", Json::object()};
}

Status MethodNotAllowed() {
  return {405, "MethodNotAllowed",
          "the server does not allow this method on the requested resource", Json::object()};
}

Status NotAcceptable(std::string message) { return {406, "NotAcceptable", std::move(message)}; }

Status AlreadyExists(const Subject& subject) {
  return {409, "AlreadyExists", ResourceAndName(subject) + " already exists", DetailsOf(subject)};
}

Status Conflict(const Subject& subject, std::string_view why) {
  return {409, "Conflict",
          fmt::format("Operation cannot be fulfilled on {}: {}", ResourceAndName(subject), why),
          DetailsOf(subject)};
}

Status Expired(std::string message) { return {410, "Expired", std::move(message)}; }

Status UnsupportedMediaType(std::string_view accepted) {
  return {415, "UnsupportedMediaType",
          fmt::format(
              "the body of the request was in an unknown format - accepted media types include: {}",
              accepted)};
}

Status InternalFailure(std::string_view why) {
  return WithCause({500, "InternalError", fmt::format("Internal error occurred: {}", why)},
                   {{"message", why}});
}

std::string FailedPrecondition(std::string_view what, std::string_view wanted,
                               std::string_view found) {
  return fmt::format("Precondition failed: {0} in precondition: {1}, {0} in object meta: {2}", what,
                     wanted, found);
}

Status WithCause(const Status& failure, Json cause) {
  Json details = failure.details();
  details["causes"].push_back(std::move(cause));
  return {failure.code(), failure.reason(), failure.message(), std::move(details)};
}

Json SuccessObject() {
  return {{"apiVersion", "v1"},
          {"kind", "Status"},
          {"metadata", Json::object()},
          {"status", "Success"}};
}

std::string QuotedList(const Strings& items) {
  Strings quoted;
  for (const std::string& item : items) quoted.push_back(Quote(item));
  return "[" + Join(quoted, " ") + "]";
}

}  // namespace arcsim::apiserver
