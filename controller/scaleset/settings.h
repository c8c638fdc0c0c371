#pragma once

#include <cstdint>
#include <string>

#include "controller/names/programs.h"
#include "controller/releases/reconciler_traits.h"
#include "core/base/status.h"
#include "core/runtime/log.h"

namespace arcsim::scaleset {

// How the release's listener spells its config file.
enum class ConfigKeys {
  kCamelCase,
  kSnakeCase,
  kGitHubPrefixed,  // Snake case, with the credentials under the keys of their Secret.
};

// How many objects each reconciler works on at once.
struct Workers {
  std::int64_t scale_sets = 1;
  std::int64_t listeners = 1;
  std::int64_t runner_sets = 1;
  std::int64_t runners = 1;
};

// All that is fixed when the controller starts: its release, its flags and its environment.
struct Settings {
  explicit Settings(const releases::Release& release);

  // Fails as Go's flag package does.
  Status ReadFlags(const Strings& argv);
  // Reads the environment and checks the flags' values. Fails with the line that ARC exits on.
  Status Complete(const StringMap& env);

  // Whether ARC's own gauges are set.
  bool publishes_gauges() const;

  std::string build_version;
  releases::ReconcilerTraits traits;
  ConfigKeys config_keys;

  bool scale_sets_only = false;
  std::string own_namespace;
  std::string watch_namespace;
  std::string watch_single_namespace;
  std::string update_strategy = "immediate";
  Strings excluded_label_prefixes;

  Workers workers;
  // For deleting a runner pod that has stopped. A negative one leaves the pod's own.
  std::int64_t stopped_pod_grace_seconds = 0;
  std::int64_t requests_per_second = 20;
  std::int64_t request_burst = 30;
  std::string rate_limiter;
  bool elect_leader = false;
  std::string leader_election_id = "actions-runner-controller";

  std::string metrics_address = ":8080";
  std::string probe_address;
  std::string log_level = "debug";
  std::string log_format = "text";
  LogLevel log_threshold = LogLevel::kDebug;

  std::string listener_image;
  Strings listener_pull_secrets;
  std::string listener_command{names::kListenerExecutable};
  std::string listener_metrics_address = ":8080";
  std::string listener_metrics_path = "/metrics";
};

}  // namespace arcsim::scaleset
