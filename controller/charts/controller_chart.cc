#include <fmt/format.h>

#include "controller/charts/controller_roles.h"
#include "controller/charts/crds/scale_set_crds.h"
#include "controller/charts/definition.h"
#include "controller/charts/helm.h"
#include "controller/charts/manifest.h"
#include "controller/charts/operator_chart.h"
#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "core/base/text.h"

namespace arcsim::charts {
namespace {

// The value under `flags` that sets the number of a reconciler's workers, and its flag.
struct WorkerCount {
  std::string_view key;
  std::string_view flag;
  int fallback;
};

constexpr WorkerCount kWorkerCounts[] = {
    {"autoscalingRunnerSetMaxConcurrentReconciles",
     "autoscaling-runner-set-max-concurrent-reconciles", 2},
    {"autoscalingListenerMaxConcurrentReconciles", "autoscaling-listener-max-concurrent-reconciles",
     2},
    {"ephemeralRunnerSetMaxConcurrentReconciles", "ephemeral-runner-set-max-concurrent-reconciles",
     2},
    {"ephemeralRunnerMaxConcurrentReconciles", "ephemeral-runner-max-concurrent-reconciles", 4},
};

// This is longer than the 30 seconds that the manager gives its reconcilers to finish.
constexpr int kControllerGraceSeconds = 35;

// These are the defaults of all releases. Each release's table drops those that it does not read.
Json ControllerDefaults(const releases::Release& /*release*/) {
  Json defaults = Json::parse(R"({
    "image": {"pullPolicy": "IfNotPresent"},
    "serviceAccount": {"create": true},
    "pprof": {},
    "flags": {
      "logLevel": "debug",
      "logFormat": "text",
      "runnerMaxConcurrentReconciles": 2,
      "updateStrategy": "immediate"
    }
  })");
  defaults["image"]["repository"] = names::kControllerImage;
  for (const WorkerCount& count : kWorkerCounts) defaults["flags"][count.key] = count.fallback;
  return defaults;
}

void AddFlagValues(ValueTable& table, const releases::ChartTraits& traits) {
  const auto add = [&](std::initializer_list<std::string_view> keys) {
    table.AddUnder({"flags"}, ValueType::kScalar, keys);
  };
  add({"logLevel", "logFormat", "watchSingleNamespace"});
  if (traits.update_strategy) add({"updateStrategy"});
  if (traits.client_rate_limits) add({"k8sClientRateLimiterQPS", "k8sClientRateLimiterBurst"});
  if (traits.rate_limiter_flag) add({"rateLimiter.name"});
  if (traits.terminated_pod_grace_period) add({"terminatedRunnerPodGracePeriodSeconds"});
  if (traits.concurrency_per_reconciler) {
    for (const WorkerCount& count : kWorkerCounts) add({count.key});
  }
  if (traits.runner_concurrency) {
    table.Add(ValueType::kScalar,
              {traits.concurrency_under_flags ? "flags.runnerMaxConcurrentReconciles"
                                              : "runnerMaxConcurrentReconciles"});
  }
  if (traits.excluded_label_prefixes) {
    table.Add(ValueType::kList, {"flags.excludeLabelPropagationPrefixes"});
  }
  if (traits.health_probes) table.Add(ValueType::kText, {"flags.healthProbeBindAddress"});
}

ValueTable ControllerValues(const releases::Release& release) {
  const releases::ChartTraits traits = releases::ChartTraitsOf(release);
  ValueTable table = OperatorValues();
  table.Add(ValueType::kListOrSkips, {"env"});
  table.Add(ValueType::kMaps, {"volumes", "volumeMounts"});
  table.Add(ValueType::kText, {"metrics.controllerManagerAddr"});
  table.Add(ValueType::kScalar, {"metrics.listenerAddr", "metrics.listenerEndpoint"});
  AddFlagValues(table, traits);
  if (traits.topology_spread) table.Add(ValueType::kMaps, {"topologySpreadConstraints"});
  if (traits.namespace_override) table.Add(ValueType::kScalar, {"namespaceOverride"});
  if (traits.pprof) table.Add(ValueType::kText, {"pprof.addr"});
  if (traits.controller_grace_period) {
    table.Add(ValueType::kScalar, {"terminationGracePeriodSeconds"});
  }
  return table;
}

// As with a template's `default`, a zero counts as not given.
Json NumberOr(const Json& given, int fallback) {
  return IsSet(given) ? Unquoted(given) : Json(fallback);
}

Json Replicas(const Context& context) { return NumberOr(context.value("replicaCount"), 1); }

bool ElectsLeader(const Context& context) { return AsInt(Replicas(context)) > 1; }

Result<std::string> ControllerAccountName(const Context& context) {
  const std::string& given = Text(context.values, "serviceAccount", "name");
  if (given == "default") return Status::Error("serviceAccount.name cannot be set to 'default'");
  if (!given.empty()) return given;
  if (IsSet(context.value("serviceAccount", "create")))
    return FullName(context, names::kControllerApp);
  return Status::Error("serviceAccount.name must be set if serviceAccount.create is false");
}

Strings PullSecretArguments(const Context& context) {
  Strings names;
  for (const Json& secret : Items(context.values, "imagePullSecrets")) {
    names.push_back(Print(At(secret, "name")));
  }
  if (context.traits.flag_per_pull_secret || names.empty()) return names;
  return {Join(names, ",")};
}

Strings ControllerArguments(const Context& context) {
  Strings args = {std::string(names::kScaleSetModeFlag)};
  const auto add = [&](std::string_view flag, const Json& value) {
    args.push_back(fmt::format("--{}={}", flag, Print(value)));
  };
  const auto add_if_set = [&](std::string_view flag, const Json& value) {
    if (IsSet(value)) add(flag, value);
  };
  const Json& flags = context.value("flags");
  const Json& metrics = context.value("metrics");

  if (ElectsLeader(context)) {
    args.emplace_back("--enable-leader-election");
    add("leader-election-id", FullName(context, names::kControllerApp));
  }
  for (const std::string& names : PullSecretArguments(context)) {
    add("auto-scaler-image-pull-secrets", names);
  }
  add_if_set("log-level", At(flags, "logLevel"));
  add_if_set("log-format", At(flags, "logFormat"));
  add_if_set("watch-single-namespace", At(flags, "watchSingleNamespace"));
  add_if_set("runner-max-concurrent-reconciles",
             At(context.traits.concurrency_under_flags ? flags : context.values,
                "runnerMaxConcurrentReconciles"));
  for (const WorkerCount& count : kWorkerCounts) add_if_set(count.flag, At(flags, count.key));
  add_if_set("terminated-runner-pod-grace-period-seconds",
             At(flags, "terminatedRunnerPodGracePeriodSeconds"));
  add_if_set("update-strategy", At(flags, "updateStrategy"));
  add("listener-metrics-addr", IsSet(metrics) ? At(metrics, "listenerAddr") : "0");
  add("listener-metrics-endpoint", At(metrics, "listenerEndpoint"));
  add("metrics-addr", IsSet(metrics) ? At(metrics, "controllerManagerAddr") : "0");
  add_if_set("pprof-addr", context.value("pprof", "addr"));
  for (const Json& prefix : Items(flags, "excludeLabelPropagationPrefixes")) {
    add("exclude-label-propagation-prefix", prefix);
  }
  add_if_set("k8s-client-rate-limiter-qps", At(flags, "k8sClientRateLimiterQPS"));
  add_if_set("k8s-client-rate-limiter-burst", At(flags, "k8sClientRateLimiterBurst"));
  add_if_set("workqueue-rate-limiter", At(flags, "rateLimiter", "name"));
  add_if_set("health-probe-bind-address", At(flags, "healthProbeBindAddress"));
  return args;
}

// The digits at the end of an address, or null.
Json PortOf(const std::string& address) {
  return Unquoted(address.substr(address.find_last_not_of("0123456789") + 1));
}

Result<Json> ControllerPorts(const Context& context) {
  Json ports;
  const auto add = [&](std::string_view name, std::string_view path, Json port) {
    if (port.is_null()) {
      return Status::Error(fmt::format("Values.{} must end with a numeric port", path));
    }
    ports.push_back(TcpPort(name, std::move(port)));
    return Status();
  };
  if (IsSet(context.value("metrics"))) {
    const std::string& address = Text(context.values, "metrics", "controllerManagerAddr");
    // Older charts only take out the colon, which runs a host into its port.
    ARCSIM_TRY(add("metrics", "metrics.controllerManagerAddr",
                   context.traits.metrics_address_with_host
                       ? PortOf(address)
                       : Unquoted(ReplaceAll(address, ":", ""))));
  }
  if (const std::string& address = Text(context.values, "pprof", "addr"); !address.empty()) {
    ARCSIM_TRY(add("pprof", "pprof.addr", PortOf(address)));
  }
  return ports;
}

Json HttpProbe(std::string_view path, const std::string& address, int delay, int period) {
  return {{"httpGet", {{"path", path}, {"port", PortOf(address)}}},
          {"initialDelaySeconds", delay},
          {"periodSeconds", period}};
}

Result<Json> ControllerContainer(const Context& context) {
  const std::string image = ManagerImage(context, context.installation.release.version);
  Json container = {{"name", names::kControllerContainer},
                    {"image", image},
                    {"command", Json::array({names::kControllerExecutable})},
                    {"args", ControllerArguments(context)}};
  PutIfSet(container, "imagePullPolicy", context.value("image", "pullPolicy"));
  ARCSIM_ASSIGN(Json ports, ControllerPorts(context));
  PutIfSet(container, "ports", std::move(ports));
  if (const std::string& address = Text(context.values, "flags", "healthProbeBindAddress");
      !address.empty()) {
    container["livenessProbe"] = HttpProbe("/healthz", address, 15, 20);
    container["readinessProbe"] = HttpProbe("/readyz", address, 5, 10);
  }
  container["env"] = {EnvVar("CONTROLLER_MANAGER_CONTAINER_IMAGE", image),
                      EnvFromField("CONTROLLER_MANAGER_POD_NAMESPACE", "metadata.namespace")};
  Append(container["env"], context.value("env"));
  container["volumeMounts"].push_back(Mount("tmp", "/tmp"));
  Append(container["volumeMounts"], context.value("volumeMounts"));
  CopyIfSet(container, context.values, {"resources", "securityContext"});
  return container;
}

Json ControllerSelector(const Context& context) {
  return {{names::kNameLabel, AppName(context, names::kControllerApp)},
          {"app.kubernetes.io/namespace", context.ns},
          {names::kInstanceLabel, context.installation.name}};
}

Json ControllerLabels(const Context& context) {
  const std::string& version = context.installation.release.version;
  Json labels = ControllerSelector(context);
  labels["helm.sh/chart"] =
      AsLabelValue(fmt::format("{}-{}", names::kControllerApp, context.installation.chart_version));
  labels[names::kVersionLabel] = version;
  labels[names::kManagedByLabel] = "Helm";
  labels[names::kPartOfLabel] = names::kControllerApp;
  for (const auto& [key, value] : Entries(context.values, "labels")) labels[key] = Print(value);
  return labels;
}

Result<Json> ControllerDeployment(const Context& context, const kube::Key& account) {
  ARCSIM_ASSIGN(Json container, ControllerContainer(context));
  Json pod = {{"serviceAccountName", account.name}};
  pod["containers"].push_back(std::move(container));
  pod["volumes"].push_back(EmptyDir("tmp"));
  Append(pod["volumes"], context.value("volumes"));

  Json metadata;
  metadata["annotations"]["kubectl.kubernetes.io/default-container"] = names::kControllerContainer;
  metadata["labels"] = {
      {names::kPartOfLabel, names::kControllerApp},
      {names::kComponentLabel, "controller-manager"},
      {names::kVersionLabel, context.traits.sanitizes_version_label
                                 ? AsLabelValue(context.installation.chart_version)
                                 : context.installation.chart_version}};

  Json deployment =
      NewOperatorDeployment(context, {context.ns, FullName(context, names::kControllerApp)},
                            ControllerSelector(context), std::move(metadata), std::move(pod));
  deployment["spec"]["replicas"] = Replicas(context);
  if (context.traits.controller_grace_period) {
    deployment["spec"]["template"]["spec"]["terminationGracePeriodSeconds"] =
        NumberOr(context.value("terminationGracePeriodSeconds"), kControllerGraceSeconds);
  }
  Json& labels = deployment["metadata"]["labels"] = ControllerLabels(context);
  labels[names::kAccountNamespaceLabel] = account.ns;
  labels[names::kAccountNameLabel] = account.name;
  PutIfSet(labels, names::kWatchedNamespaceLabel, context.value("flags", "watchSingleNamespace"));
  return deployment;
}

Result<Manifests> RenderController(const Context& context) {
  ARCSIM_TRY(RequireMaps(context.values, {"serviceAccount", "flags", "image"}));
  if (context.traits.pprof) ARCSIM_TRY(RequireMaps(context.values, {"pprof"}));
  kube::Key account = {.ns = context.ns};
  ARCSIM_ASSIGN(account.name, ControllerAccountName(context));
  ARCSIM_ASSIGN(Json deployment, ControllerDeployment(context, account));

  Manifests manifests = {.crds = ScaleSetCrds(context.traits)};
  manifests.objects.push_back(std::move(deployment));
  if (IsSet(context.value("serviceAccount", "create"))) {
    manifests.objects.push_back(NewOperatorAccount(context, account, ControllerLabels(context)));
  }
  for (Json& role :
       ControllerRoles(context, FullName(context, names::kControllerApp), ElectsLeader(context))) {
    manifests.objects.push_back(NewBinding(role, account));
    manifests.objects.push_back(std::move(role));
  }
  return manifests;
}

}  // namespace

Definition ControllerChart() { return {ControllerDefaults, ControllerValues, RenderController}; }

}  // namespace arcsim::charts
