#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/time.h"

namespace arcsim::github {

struct JobSpec {
  Strings runs_on;
  Duration duration = 1min;
  // "OWNER/NAME", or empty for a job that any scope may run.
  std::string repository;
  bool fails = false;
};

// The values of event::Job::cause. It is empty for a job that ran its course.
inline constexpr std::string_view kCauseCanceled = "it was canceled";
inline constexpr std::string_view kCauseRunnerStopped = "its runner was told to stop";
inline constexpr std::string_view kCauseRunnerLost = "its runner lost communication with GitHub";
inline constexpr std::string_view kCauseRunnerForgotten = "GitHub lost its runner's registration";
inline constexpr std::string_view kCauseNeverStarted = "no runner took it in time";

}  // namespace arcsim::github
