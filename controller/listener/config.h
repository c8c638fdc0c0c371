#pragma once

#include <cstdint>
#include <string>

#include "controller/github/credentials.h"
#include "controller/releases/listener_traits.h"
#include "core/kube/object.h"
#include "core/net/process.h"

namespace arcsim::listener {

struct RunnerLimits {
  std::int64_t min = 0;
  std::int64_t max = 0;
};

// What the controller tells a listener.
struct Config {
  std::string config_url;
  actions::Credentials credentials;
  kube::Key runner_set;
  RunnerLimits limits;
  std::int64_t scale_set_id = 0;
  std::string root_cas;
  std::string log_level;
  std::string log_format;
  std::string metrics_address;  // Empty for no metrics.
  std::string metrics_endpoint;
  Json metrics;  // The AutoscalingRunnerSet's listenerMetrics, or null.
  Json scaler;   // Its listenerConfig.scaler, or null.
};

// Reads and validates one of the process's files, and fetches the credentials if a vault has them.
// Keys that this release does not know are ignored, so another release's file reads as empty.
Task<Result<Config>> ReadConfig(Process& process, releases::ListenerTraits traits,
                                std::string path);

// The lowest level that is to be logged.
Result<LogLevel> ChooseLogLevel(const Config& config, const releases::ListenerTraits& traits);

}  // namespace arcsim::listener
