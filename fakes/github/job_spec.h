#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::github {

// A job's `container:`.
struct JobContainer {
  std::string image = "ubuntu:24.04";
  // Whether it has a login for the image's registry.
  bool has_credentials = false;
};

struct JobSpec {
  Strings runs_on;
  Duration duration = 1min;
  // "OWNER/NAME", or empty for a job that any scope may run.
  std::string repository;
  bool fails = false;
  // Whether it runs in `container`. If this is not set, it does so where its runner requires that.
  std::optional<bool> has_container;
  JobContainer container;
};

// The values of event::Job::cause. It is empty for a job that ran its course.
inline constexpr std::string_view kCauseCanceled = "it was canceled";
inline constexpr std::string_view kCauseRunnerStopped = "its runner was told to stop";
inline constexpr std::string_view kCauseRunnerLost = "its runner lost communication with GitHub";
inline constexpr std::string_view kCauseRunnerForgotten = "GitHub lost its runner's registration";
inline constexpr std::string_view kCauseNeverStarted = "no runner took it in time";
inline constexpr std::string_view kCauseRanTooLong = "it reached GitHub's limit on a job's time";
// This is followed by the error with which the runner failed the job.
inline constexpr std::string_view kCauseRunnerError = "its runner failed it: ";

}  // namespace arcsim::github
