#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What the runner program and the service say to each other. ARC never sees it, so it is arcsim's
// own and much smaller than the real one.
namespace arcsim::github {

// POST {token, name, labels, lifetime} gives {key}. Only legacy runners register themselves.
inline constexpr std::string_view kRegisterPath = "/_runner/register";
// POST {key, version} gives a stream of the frames below. Dropping it takes the runner offline.
// Refusals are 404 for no such registration, 403 for an old version, and 409, with
// {patienceSeconds}, for credentials that are in use or spent.
inline constexpr std::string_view kConnectPath = "/_runner/connect";
// POST {key, stopped, error} says that the runner is done with its job, was stopped in the middle,
// or could not run it.
inline constexpr std::string_view kReportPath = "/_runner/report";

// With {name, nanoseconds, fails, container}. The last is absent, false or {image, credentials}.
inline constexpr std::string_view kJobFrame = "job";
inline constexpr std::string_view kCancelFrame = "cancel";
inline constexpr std::string_view kRemovedFrame = "removed";

enum class Lifetime {
  kEphemeral,   // One job, and then its registration is removed.
  kOnce,        // One job, and then it is offline.
  kPersistent,  // Job after job.
};

// What an encodedJITConfig holds.
struct JitConfig {
  std::string origin;
  std::string key;

  std::string Encode() const;
  static std::optional<JitConfig> Decode(std::string_view encoded);
};

using RunnerVersion = std::array<std::int64_t, 3>;

// Reads "2.330.0", also with a leading "v" or a suffix such as "-ubuntu".
std::optional<RunnerVersion> ParseRunnerVersion(std::string_view text);

}  // namespace arcsim::github
