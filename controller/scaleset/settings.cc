#include "controller/scaleset/settings.h"

#include <algorithm>

#include "controller/names/programs.h"
#include "controller/releases/listener_traits.h"
#include "controller/runtime/flags.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

ConfigKeys ConfigKeysOf(const releases::Release& release) {
  const releases::ListenerTraits listener = releases::ListenerTraitsOf(release);
  if (!listener.reads_snake_case_config) return ConfigKeys::kCamelCase;
  return listener.reads_app_config ? ConfigKeys::kGitHubPrefixed : ConfigKeys::kSnakeCase;
}

// ARC's binary also has a legacy mode, and accepts that mode's flags in both.
void AcceptLegacyFlags(runtime::Flags& flags) {
  for (const char* name :
       {"runner-image", "docker-image", "docker-gid", "runner-image-pull-secret",
        "docker-registry-mirror", "github-token", "github-enterprise-url", "github-app-private-key",
        "github-url", "github-upload-url", "github-basicauth-username", "github-basicauth-password",
        "runner-github-url", "common-runner-labels"}) {
    flags.Accept<std::string>(name);
  }
  for (const char* name : {"github-app-id", "github-app-installation-id", "port"}) {
    flags.Accept<std::int64_t>(name);
  }
  flags.Accept<bool>("runner-status-update-hook");
  flags.Accept<Duration>("default-scale-down-delay");
}

struct WorkersFlag {
  const char* name;
  std::int64_t Workers::* count;
  std::int64_t fallback;
};

// The flags of the trait workersPerReconciler. A value below 1 stands for the fallback.
constexpr WorkersFlag kWorkersFlags[] = {
    {"autoscaling-runner-set-max-concurrent-reconciles", &Workers::scale_sets, 2},
    {"autoscaling-listener-max-concurrent-reconciles", &Workers::listeners, 2},
    {"ephemeral-runner-set-max-concurrent-reconciles", &Workers::runner_sets, 2},
    {"ephemeral-runner-max-concurrent-reconciles", &Workers::runners, 4},
};

void AddWorkersFlags(Settings& settings, runtime::Flags& flags) {
  if (settings.traits.runner_workers_flag) {
    settings.workers.runners = 2;
    flags.Add("runner-max-concurrent-reconciles", &settings.workers.runners);
  }
  if (!settings.traits.workers_per_reconciler) return;
  for (const WorkersFlag& flag : kWorkersFlags) {
    settings.workers.*flag.count = flag.fallback;
    flags.Add(flag.name, &(settings.workers.*flag.count));
  }
}

Status ReadLogging(Settings& settings) {
  if (settings.log_format != "text" && settings.log_format != "json") {
    return Status::Error("Error: creating logger: invalid log format specified");
  }
  if (const auto named = ParseLogLevel(settings.log_level)) {
    settings.log_threshold = *named;
    return {};
  }
  const std::optional<std::int64_t> number = ParseInt(settings.log_level);
  if (!number) return Status::Error("Failed to parse --log-level=" + settings.log_level);
  if (settings.traits.named_log_levels_only) {
    return Status::Error("unable to create logger for secret resolver: invalid log level: " +
                         settings.log_level);
  }
  // zap numbers its levels from debug, which is -1. Listeners know only names, and get the
  // defaults.
  settings.log_threshold = static_cast<LogLevel>(std::clamp<std::int64_t>(*number, -1, 2) + 1);
  settings.log_level = "debug";
  settings.log_format = "text";
  return {};
}

}  // namespace

Settings::Settings(const releases::Release& release)
    : build_version(release.version),
      traits(releases::ReconcilerTraitsOf(release)),
      config_keys(ConfigKeysOf(release)) {}

Status Settings::ReadFlags(const Strings& argv) {
  runtime::Flags flags;
  flags.Add(std::string(Trim(names::kScaleSetModeFlag, "-")), &scale_sets_only);
  flags.Add("watch-namespace", &watch_namespace);
  flags.Add("watch-single-namespace", &watch_single_namespace);
  flags.Add("enable-leader-election", &elect_leader);
  flags.Add("leader-election-id", &leader_election_id);
  flags.Add("metrics-addr", &metrics_address);
  flags.Add("log-level", &log_level);
  flags.Add("log-format", &log_format);
  flags.Add("auto-scaler-image-pull-secrets", &listener_pull_secrets);
  flags.Add("listener-metrics-addr", &listener_metrics_address);
  flags.Add("listener-metrics-endpoint", &listener_metrics_path);
  // A resync changes no resourceVersion, so every reconciler drops it.
  flags.Accept<Duration>("sync-period");
  flags.Accept<std::string>("kubeconfig");
  AcceptLegacyFlags(flags);
  AddWorkersFlags(*this, flags);
  if (traits.update_strategy_flag) flags.Add("update-strategy", &update_strategy);
  if (traits.excluded_labels_flag) {
    flags.Add("exclude-label-propagation-prefix", &excluded_label_prefixes);
  }
  if (traits.client_rate_flags) {
    flags.Add("k8s-client-rate-limiter-qps", &requests_per_second);
    flags.Add("k8s-client-rate-limiter-burst", &request_burst);
  }
  if (traits.deletes_stopped_pods_at_once) {
    flags.Add("terminated-runner-pod-grace-period-seconds", &stopped_pod_grace_seconds);
  }
  if (traits.rate_limiter_flag) flags.Add("workqueue-rate-limiter", &rate_limiter);
  if (traits.health_probe_flags) {
    flags.Add("health-probe-bind-address", &probe_address);
    flags.Accept<std::string>("pprof-addr");
  }
  return flags.Parse(argv);
}

Status Settings::Complete(const StringMap& env) {
  ARCSIM_TRY(ReadLogging(*this));
  if (!scale_sets_only) {
    return Status::Error(
        "without --auto-scaling-runner-set-only this is ARC's legacy mode, which "
        "arcsim runs only from the legacy chart");
  }
  own_namespace = Lookup(env, "CONTROLLER_MANAGER_POD_NAMESPACE");
  if (own_namespace.empty()) return Status::Error("unable to obtain manager pod namespace");
  listener_image = Lookup(env, "CONTROLLER_MANAGER_CONTAINER_IMAGE");
  if (listener_image.empty()) return Status::Error("unable to obtain listener image");
  if (const std::string& command = Lookup(env, "LISTENER_ENTRYPOINT"); !command.empty()) {
    listener_command = command;
  }
  if (!rate_limiter.empty() && rate_limiter != "bucket_rate_limiter" &&
      rate_limiter != "typed_rate_limiter") {
    return Status::Error(
        "invalid --workqueue-rate-limiter value: unknown workqueue rate limiter: " + rate_limiter);
  }
  for (const WorkersFlag& flag : kWorkersFlags) {
    if (traits.workers_per_reconciler && workers.*flag.count < 1)
      workers.*flag.count = flag.fallback;
  }
  return {};
}

bool Settings::publishes_gauges() const {
  return metrics_address != "0" &&
         !(metrics_address.empty() && traits.empty_metrics_address_is_off);
}

}  // namespace arcsim::scaleset
