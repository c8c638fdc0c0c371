#pragma once

#include <string_view>

#include "core/base/status.h"
#include "core/net/http.h"

namespace arcsim::kube {

// The reasons that callers branch on, for Status::Is.
inline constexpr std::string_view kAlreadyExists = "AlreadyExists";
inline constexpr std::string_view kBadRequest = "BadRequest";
inline constexpr std::string_view kConflict = "Conflict";
inline constexpr std::string_view kExpired = "Expired";
inline constexpr std::string_view kForbidden = "Forbidden";
inline constexpr std::string_view kInvalid = "Invalid";
inline constexpr std::string_view kNotFound = "NotFound";

// A 400 with this message, and the generic 422 that the server gives if a patch does not apply.
Status BadRequest(std::string message);
Status Unprocessable();

// A failure as the API's Status object, and back.
Json ToStatusObject(const Status& failure);
Status FromStatusObject(const Json& object);

// The reply that carries a failure, and the failure that an unsuccessful reply carries.
Response ToResponse(const Status& failure);
Status FromResponse(const Response& refusal);

}  // namespace arcsim::kube
