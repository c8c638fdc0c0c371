#include "sim/commands/diagnose/recovered_installs.h"

#include <fmt/format.h>

#include "controller/charts/scale_set_values.h"
#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "controller/releases/chart_traits.h"
#include "controller/releases/release_name.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "sim/dump/arc_objects.h"

namespace arcsim::diagnose {
namespace {

void CopyUnlessEmpty(Json& to, std::string_view key, const Json& value) {
  if (!value.is_null() && !(value.is_structured() && value.empty())) to[key] = value;
}

std::string ModelledVersion(const std::string& version, const std::string& fallback,
                            Strings& notes) {
  if (releases::IsModelled(version)) return releases::WithoutSuffix(version);
  std::string nearest = releases::NearestRelease(version);
  if (nearest.empty()) nearest = fallback;
  notes.push_back(fmt::format("the version {} is not modelled, so {} takes its place",
                              Quote(version), nearest));
  return nearest;
}

void AddFlagValues(const Json& container, Json& values) {
  static const StringMap flags = {
      {"--log-level", "logLevel"},
      {"--log-format", "logFormat"},
      {"--watch-single-namespace", "watchSingleNamespace"},
      {"--update-strategy", "updateStrategy"},
      {"--runner-max-concurrent-reconciles", "runnerMaxConcurrentReconciles"},
      {"--autoscaling-runner-set-max-concurrent-reconciles",
       "autoscalingRunnerSetMaxConcurrentReconciles"},
      {"--autoscaling-listener-max-concurrent-reconciles",
       "autoscalingListenerMaxConcurrentReconciles"},
      {"--ephemeral-runner-set-max-concurrent-reconciles",
       "ephemeralRunnerSetMaxConcurrentReconciles"},
      {"--ephemeral-runner-max-concurrent-reconciles", "ephemeralRunnerMaxConcurrentReconciles"},
      {"--terminated-runner-pod-grace-period-seconds", "terminatedRunnerPodGracePeriodSeconds"},
      {"--k8s-client-rate-limiter-qps", "k8sClientRateLimiterQPS"},
      {"--k8s-client-rate-limiter-burst", "k8sClientRateLimiterBurst"},
      {"--health-probe-bind-address", "healthProbeBindAddress"}};
  static const StringMap metrics = {{"--metrics-addr", "controllerManagerAddr"},
                                    {"--listener-metrics-addr", "listenerAddr"},
                                    {"--listener-metrics-endpoint", "listenerEndpoint"}};
  for (const std::string& argument : ToStrings(At(container, "args"))) {
    const std::string flag = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(flag.size() + 1, argument.size()));
    if (const std::string& key = Lookup(flags, flag); !key.empty())
      values["flags"][key] = ParseInt(value) ? Json(*ParseInt(value)) : Json(value);
    if (const std::string& key = Lookup(metrics, flag); !key.empty())
      values["metrics"][key] = value;
    if (flag == "--workqueue-rate-limiter") values["flags"]["rateLimiter"]["name"] = value;
    if (flag == "--exclude-label-propagation-prefix")
      values["flags"]["excludeLabelPropagationPrefixes"].push_back(value);
  }
  if (IsOneOf(Text(values, "metrics", "controllerManagerAddr"), {"", "0"})) values.erase("metrics");
}

// Copies the user's items of a list, and leaves out those that the chart or Kubernetes adds.
void AddOwnItems(Json& values, const char* key, const Json& list) {
  for (const Json& item : AsItems(list)) {
    const std::string& name = Text(item, "name");
    if (name != "tmp" && !name.starts_with("kube-api-access-") &&
        !name.starts_with("CONTROLLER_MANAGER_"))
      values[key].push_back(item);
  }
}

// `controller` is a Deployment or a pod.
setup::Install ControllerInstall(const kube::Object& controller, Strings& notes) {
  const Json& pod = dump::PodSpecOf(controller);
  const Json& container =
      *std::ranges::find_if(Items(pod, "containers"), [](const Json& candidate) {
        return ContainsText(At(candidate, "args"), names::kScaleSetModeFlag);
      });
  setup::Install install;
  install.chart = charts::Chart::kController;
  install.ns = controller.ns();
  install.name = controller.label(names::kInstanceLabel);
  if (install.name.empty()) install.name = "arc";
  // An image may be pinned by its digest alone.
  const std::string tag = dump::VersionOf(controller);
  install.version = ModelledVersion(
      releases::NearestRelease(tag).empty() ? controller.label(names::kVersionLabel) : tag,
      std::string(releases::kDefaultVersion), notes);
  Json& values = install.values;
  AddFlagValues(container, values);
  if (const std::string& account = Text(pod, "serviceAccountName"); !IsOneOf(
          account, {"", "default", fmt::format("{}-{}", install.name, names::kControllerApp)})) {
    values["serviceAccount"]["name"] = account;
  }
  if (Int(controller.spec(), "replicas") > 1)
    values["replicaCount"] = At(controller.spec(), "replicas");
  for (const char* key : {"nodeSelector", "affinity", "tolerations", "topologySpreadConstraints",
                          "priorityClassName", "imagePullSecrets"}) {
    CopyUnlessEmpty(values, key, At(pod, key));
  }
  CopyUnlessEmpty(values, "podSecurityContext", At(pod, "securityContext"));
  for (const char* key : {"resources", "securityContext"})
    CopyUnlessEmpty(values, key, At(container, key));
  AddOwnItems(values, "env", At(container, "env"));
  AddOwnItems(values, "volumeMounts", At(container, "volumeMounts"));
  AddOwnItems(values, "volumes", At(pod, "volumes"));
  return install;
}

// The account to which a scale set's release gives its namespace, or null.
const Json& ManagerSubjectOf(const dump::ClusterDump& dump, const kube::Object& of_release) {
  static const Json none;
  for (const auto& [key, binding] : dump.Of(kube::kRoleBindings)) {
    if (binding.label(names::kComponentLabel) == names::kManagerBindingComponent &&
        scaleset::ScaleSetKeyOf(binding) == scaleset::ScaleSetKeyOf(of_release) &&
        !Items(binding.json(), "subjects").empty()) {
      return Items(binding.json(), "subjects").front();
    }
  }
  return none;
}

// The template is as the chart rendered it, so only what made other objects needs its value back.
void AddTemplate(const kube::Object& scale_set, Json& values) {
  const auto chart_made = [&](std::string_view what) {
    return !scale_set.annotation(fmt::format("{}{}", names::kCleanupAnnotationPrefix, what))
                .empty();
  };
  values["githubConfigSecret"] = chart_made("github-secret-name")
                                     ? Json::object({{"github_token", "replaced"}})
                                     : At(scale_set.spec(), "githubConfigSecret");
  if (!At(scale_set.spec(), "template", "spec").is_object()) return;
  values["template"] = At(scale_set.spec(), "template");
  const bool has_hooks = chart_made("kubernetes-mode-service-account-name");
  if (has_hooks) {
    const bool novolume = Contains(Dump(values["template"]), "k8s-novolume");
    values["containerMode"]["type"] = novolume ? "kubernetes-novolume" : "kubernetes";
  }
  if (has_hooks || chart_made("no-permission-service-account-name"))
    values["template"]["spec"].erase("serviceAccountName");
}

// `object` is an AutoscalingRunnerSet, or the RoleBinding of a release that has lost its own.
setup::Install ScaleSetInstall(const dump::ClusterDump& dump, const kube::Object& object,
                               setup::Setup& setup) {
  setup::Install install;
  install.chart = charts::Chart::kScaleSet;
  install.ns = object.ns();
  install.name = ReleaseKeyOf(object).name;
  install.version = ModelledVersion(object.label(names::kVersionLabel), setup.release, setup.notes);
  Json& values = install.values;
  if (const Json& subject = ManagerSubjectOf(dump, object); !subject.is_null()) {
    values["controllerServiceAccount"] = {{"name", At(subject, "name")},
                                          {"namespace", At(subject, "namespace")}};
  }
  if (!setup::IsScaleSet(object)) {
    setup.notes.push_back(
        fmt::format("the values of {} went with its AutoscalingRunnerSet", install.Title()));
    values.update({{"githubConfigUrl", "https://github.com/example"},
                   {"githubConfigSecret", {{"github_token", "replaced"}}}});
    return install;
  }
  const Json& spec = object.spec();
  for (const char* key :
       {"githubConfigUrl", "runnerGroup", "runnerScaleSetName", "githubServerTLS", "proxy",
        "minRunners", "maxRunners", "listenerTemplate", "listenerMetrics", "listenerConfig"}) {
    CopyUnlessEmpty(values, key, At(spec, key));
  }
  CopyUnlessEmpty(values, "scaleSetLabels", At(spec, "runnerScaleSetLabels"));
  for (const auto& [key, field] : charts::kInternalMetadata) {
    if (!At(spec, field).empty()) values["resourceMeta"][key] = At(spec, field);
  }
  AddTemplate(object, values);
  // This chart adds a dind sidecar to any init containers that it is given.
  const Json& given = At(values, "template", "spec", "initContainers");
  if (releases::ChartTraitsOf({install.version}).stray_dind_sidecar && given.is_array()) {
    std::erase_if(values["template"]["spec"]["initContainers"].MutableItems(),
                  [](const Json& container) { return Text(container, "name") == "dind"; });
  }
  return install;
}

// For a dump that shows none, as when it has been uninstalled.
setup::Install AssumedController(const dump::ClusterDump& dump,
                                 const std::vector<kube::Object>& scale_sets, Strings& notes) {
  setup::Install install;
  install.chart = charts::Chart::kController;
  install.name = "arc";
  const std::set<std::string> namespaces = dump::ControllerNamespaces(dump);
  install.ns = namespaces.empty() ? "arc-systems" : *namespaces.begin();
  install.version = releases::kDefaultVersion;
  if (!scale_sets.empty()) {
    install.version =
        ModelledVersion(scale_sets.front().label(names::kVersionLabel), install.version, notes);
    if (const Json& subject = ManagerSubjectOf(dump, scale_sets.front());
        Has(subject, "namespace")) {
      install.ns = Text(subject, "namespace");
      install.values["serviceAccount"]["name"] = At(subject, "name");
    }
  }
  notes.push_back(fmt::format(
      "the dump has no controller, so it gets one of {} with default values", install.version));
  return install;
}

}  // namespace

kube::Key ReleaseKeyOf(const kube::Object& object) {
  // Where a tool runs `helm template`, there is no release, and the labels have the scale set's
  // name.
  for (const std::string& name : {object.annotation("meta.helm.sh/release-name"),
                                  ReplaceAll(object.label(names::kScaleSetNameLabel), "_", "-")}) {
    if (!name.empty()) return {object.ns(), name};
  }
  return object.key();
}

void AddRecoveredInstalls(const dump::ClusterDump& dump, setup::Setup& setup) {
  std::vector<kube::Object> scale_sets = dump::BindingsWithoutScaleSet(dump);
  for (const auto& [key, scale_set] : dump.Of(names::kScaleSets)) scale_sets.push_back(scale_set);
  std::set<kube::Key> seen;
  for (const kube::Resource* kind : {&kube::kDeployments, &kube::kPods}) {
    for (const kube::Object& controller : dump::ControllersOf(dump, *kind)) {
      if (seen.insert({controller.ns(), controller.label(names::kInstanceLabel)}).second)
        setup.charts.push_back(ControllerInstall(controller, setup.notes));
    }
  }
  if (setup.charts.empty())
    setup.charts.push_back(AssumedController(dump, scale_sets, setup.notes));
  setup.release = setup.charts.front().version;
  for (const kube::Object& scale_set : scale_sets)
    setup.charts.push_back(ScaleSetInstall(dump, scale_set, setup));
}

}  // namespace arcsim::diagnose
