#pragma once

#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/kube/api_status.h"

// The API server's refusals, with its codes, reasons, details and wording.
namespace arcsim::apiserver {

// What a refusal is about: a resource or kind, and perhaps one object of it.
struct Subject {
  std::string_view group;
  std::string_view resource;
  std::string_view name;
};

// "pods", or "deployments.apps".
std::string Qualified(std::string_view resource, std::string_view group);
// The `details` of a Status.
Json DetailsOf(const Subject& subject);

using kube::BadRequest;
Status Unauthorized();
Status Forbidden(const Subject& subject, std::string_view why);
Status NotFound(const Subject& subject);
Status NoSuchPath();
Status MethodNotAllowed();
Status NotAcceptable(std::string message);
Status AlreadyExists(const Subject& subject);
Status Conflict(const Subject& subject, std::string_view why);
Status Expired(std::string message);
Status UnsupportedMediaType(std::string_view accepted);
Status InternalFailure(std::string_view why);

// The text of a conflict over a "UID" or a "ResourceVersion".
std::string FailedPrecondition(std::string_view what, std::string_view wanted,
                               std::string_view found);

// The same refusal with one more entry in details.causes.
Status WithCause(const Status& failure, Json cause);

// The Status object that reports success.
Json SuccessObject();

// `["a" "b"]`, as Go's %q writes a list.
std::string QuotedList(const Strings& items);

}  // namespace arcsim::apiserver
