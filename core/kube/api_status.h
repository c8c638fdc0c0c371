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

// The 400 that has this message, and the 422 that gives no cause, for a patch that does not apply.
Status BadRequest(std::string message);
Status Unprocessable();

// A failure as the API's Status object, and back.
Json ToStatusObject(const Status& failure);
Status FromStatusObject(const Json& object);

// The reply that carries a failure, and the failure that an unsuccessful reply carries.
Response ToResponse(const Status& failure);
Status FromResponse(const Response& refusal);

}  // namespace arcsim::kube
