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

// All that is fixed when the controller starts: its release, its flags and its environment.
struct Settings {
  explicit Settings(const releases::Release& release);

  // Fails as Go's flag package does.
  Status ReadFlags(const Strings& argv);
  // Reads the environment and checks the flags' values. Fails with the line that ARC exits on.
  Status Complete(const StringMap& env);

  std::string build_version;
  releases::ReconcilerTraits traits;
  ConfigKeys config_keys;

  bool scale_sets_only = false;
  std::string own_namespace;
  std::string watch_namespace;
  std::string watch_single_namespace;
  std::string update_strategy = "immediate";
  Strings excluded_label_prefixes;

  std::int64_t runner_workers = 2;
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
