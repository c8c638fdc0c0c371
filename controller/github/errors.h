#pragma once

#include <string_view>

namespace arcsim::actions {

// The failures that callers branch on, for Status::Is. Each release's client decides which replies
// count as one, so callers need not look at the status code.
inline constexpr std::string_view kRunnerExists = "AgentExistsException";
inline constexpr std::string_view kRunnerNotFound = "AgentNotFoundException";
inline constexpr std::string_view kJobStillRunning = "JobStillRunningException";
inline constexpr std::string_view kQueueTokenExpired = "MessageQueueTokenExpired";
inline constexpr std::string_view kRateLimited = "RateLimited";

}  // namespace arcsim::actions
